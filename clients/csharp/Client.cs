using System.Text.Json.Nodes;

namespace Tiltyard;

/// <summary>Storage that survives a restart. It holds secrets, and each write must be durable at once.</summary>
public interface IStore
{
    /// <summary>Setting null removes the key.</summary>
    string? this[string key] { get; set; }
}

/// <summary>One player's client. The feed may be polled while a match is played.</summary>
public sealed class Client(string url, IStore store)
{
    /// <summary>Keeps a loop of long polls from spinning if the server answers at once.</summary>
    internal const int PollPauseMs = 100;

    readonly Http http = new(url);
    volatile string? token;

    public bool IsSignedIn => store["refresh-token"] is not null;

    /// <summary>Makes a guest. The stored refresh token is the only way back into the account.</summary>
    public async Task SignUp(string name)
    {
        if (IsSignedIn)
            throw new InvalidOperationException("Already signed in. Signing up again would lose that account.");
        var reply = await http.Send(HttpMethod.Post, "/v1/players", new { name }, null, Guid.NewGuid());
        store["refresh-token"] = reply.Text("refreshToken");
        token = reply.Text("token");
    }

    /// <summary>Calls any route as the player, with retries, and refreshes the token when it has expired.</summary>
    public async Task<JsonNode> Call(HttpMethod method, string path, object? body = null)
    {
        var key = Guid.NewGuid();
        var current = token ?? await Refresh();
        try
        {
            return await http.Send(method, path, body, current, key);
        }
        catch (ApiException error) when (error.Status == 401)
        {
            return await http.Send(method, path, body, await Refresh(), key);
        }
    }

    public Task<JsonNode> Get(string path) => Call(HttpMethod.Get, path);

    async Task<string> Refresh()
    {
        var refreshToken = store["refresh-token"]
            ?? throw new InvalidOperationException("Not signed in. Call SignUp first.");
        var reply = await http.Send(HttpMethod.Post, "/v1/tokens", new { refreshToken }, null, Guid.NewGuid());
        return token = reply.Text("token");
    }

    /// <summary>Queues until there is an opponent. Returns null if the ticket is cancelled or expires.</summary>
    public async Task<Match?> FindMatch(string ladder, object loadout)
    {
        const string Query = "?wait=25&include=match";
        JsonNode? ticket;
        try
        {
            ticket = await Call(HttpMethod.Post, $"/v1/tickets{Query}", new { ladder, loadout });
        }
        catch (ApiException error) when (error.Code == "already_queued")
        {
            // The app was restarted while it was in the queue.
            ticket = (await Get("/v1/players/me"))["ticket"];
            if (ticket is null) return await ActiveMatch();
        }
        while (ticket["match"] is null)
        {
            if (ticket.Text("status") is "cancelled" or "expired") return null;
            await Task.Delay(PollPauseMs);
            ticket = await Get($"/v1/tickets/{ticket.Text("id")}{Query}");
        }
        return new Match(this, store, ticket["match"]!);
    }

    public async Task<Match> Join(string matchId, object loadout) =>
        new(this, store, await Call(HttpMethod.Post, $"/v1/matches/{matchId}/join", new { loadout }));

    /// <summary>The newest match that is being played, if any. Call it at launch, since its clock is running.</summary>
    public async Task<Match?> ActiveMatch()
    {
        var me = await Get("/v1/players/me");
        var active = me.Items("matches").FirstOrDefault(each => each.Text("status") == "active");
        return active is null ? null : new Match(this, store, await Get($"/v1/matches/{active.Text("id")}"));
    }

    /// <summary>
    /// Waits up to waitSeconds (at most 55) for events, and passes each to handle. The first call only starts the feed.
    /// Returns true if older events were missed. After a crash, an event may be handled twice.
    /// </summary>
    public async Task<bool> PollEvents(Action<JsonNode> handle, int waitSeconds = 55)
    {
        var query = store["feed-cursor"] is { } cursor ? $"?after={cursor}&wait={waitSeconds}" : "";
        var page = await Get($"/v1/players/me/events{query}");
        foreach (var item in page.Items("items")) handle(item);
        store["feed-cursor"] = page.Text("next");
        return (bool?)page["missed"] == true;
    }
}
