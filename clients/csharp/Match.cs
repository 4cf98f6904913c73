using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tiltyard;

/// <summary>A player's seat in a match. It never uses escrow, so the server cannot read a move early.</summary>
public sealed class Match
{
    sealed record SavedMove(int Step, string Move, string Salt);

    readonly Client client;
    readonly IStore store;
    readonly SeenCommitments seen;

    internal Match(Client client, IStore store, JsonNode view)
    {
        (this.client, this.store, Id, View) = (client, store, view.Text("id"), view);
        seen = new SeenCommitments(Id, store[SeenKey] ?? "{}");
        Accept(view);
    }

    public string Id { get; }

    /// <summary>The latest view, whose commitments have been checked.</summary>
    public JsonNode View { get; private set; }

    public bool IsOver => View.Text("status") is "finished" or "aborted";

    string Path => $"/v1/matches/{Id}";
    string SeenKey => $"match.{Id}.seen";
    string MoveKey => $"match.{Id}.move";
    int StepNumber => View["step"].Int("number");

    /// <summary>Reveals and waits until the player must choose. Returns the step, or null at the end.</summary>
    public async Task<JsonNode?> Turn()
    {
        while (!IsOver)
        {
            switch ((string?)View["step"]?["todo"])
            {
                case "commit" or "move":
                    return View["step"];
                case "reveal":
                    var saved = ReadSavedMove()
                        ?? throw new InvalidOperationException("The move and salt for this step are not in the store");
                    await Submit("move", new { move = saved.Move, salt = saved.Salt });
                    break;
                default:
                    await Task.Delay(Client.PollPauseMs);
                    Accept(await client.Get($"{Path}?wait=25&after={View.Int("version")}"));
                    break;
            }
        }
        return null;
    }

    /// <summary>Plays in the step that Turn returned. A sealed move from before a restart stands.</summary>
    public Task Play(string move)
    {
        if ((bool?)View["step"]?["sealed"] != true) return Submit("move", new { move });
        // The server cannot check a sealed move until the reveal, when it is too late to choose another.
        if (View["step"]?["legal"] is JsonArray legal && !legal.GetValues<string>().Contains(move))
            throw new ArgumentException($"{move} is not one of {legal.ToJsonString()}");
        var seat = View.Text("you");
        var saved = ReadSavedMove() ?? new SavedMove(StepNumber, move, Commitments.NewSalt());
        // Stored before it is sent, since a commitment that cannot be revealed loses on time.
        store[MoveKey] = JsonSerializer.Serialize(saved);
        var commitment = Commitments.Of(Id, saved.Step, seat, saved.Move, saved.Salt);
        return Submit("commitment", new { commitment }, () => seen.Record($"{saved.Step}:{seat}", commitment));
    }

    /// <summary>
    /// Fetches the transcript of a match that is over, checks it against what was seen, and removes the match from the
    /// store. It does not check the signature: see Commitments.SignedBytes.
    /// </summary>
    public async Task<JsonNode> Transcript()
    {
        var transcript = await client.Get($"{Path}/transcript");
        seen.CheckTranscript(transcript);
        foreach (var field in new[] { "id", "result", "abortReason" })
        {
            if (!JsonNode.DeepEquals(transcript[field], View[field]))
                throw new FoulPlayException($"the transcript's {field} is not the match's");
        }
        store[SeenKey] = null;
        store[MoveKey] = null;
        return transcript;
    }

    SavedMove? ReadSavedMove()
    {
        var saved = JsonSerializer.Deserialize<SavedMove>(store[MoveKey] ?? "null");
        return saved?.Step == StepNumber ? saved : null;
    }

    async Task Submit(string kind, object body, Action? onAccepted = null)
    {
        JsonNode next;
        try
        {
            next = await client.Call(HttpMethod.Put, $"{Path}/steps/{StepNumber}/{kind}?wait=25", body);
            onAccepted?.Invoke();
        }
        catch (ApiException error) when (error.Code is "step_closed" or "match_over")
        {
            // Time ran out, or the opponent resigned. The view says which.
            next = await client.Get(Path);
        }
        Accept(next);
    }

    void Accept(JsonNode next)
    {
        seen.CheckView(next);
        store[SeenKey] = seen.ToJson();
        View = next;
    }
}
