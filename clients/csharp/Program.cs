// A small app that uses the client: it plays a joust with random moves, or checks a transcript.
using System.Text;
using System.Text.Json.Nodes;
using Tiltyard;

const string Checked = "checked the commitments, but not the signature";

try
{
    switch (args)
    {
        case ["play", var url, var folder, .. { Length: <= 1 } rest]:
            await Play(new Client(url, new FolderStore(folder)), rest.FirstOrDefault());
            break;
        case ["check", var file]:
            Commitments.CheckTranscript(Read(file));
            Console.WriteLine(Checked);
            break;
        case ["signed-bytes", var file]:
            Console.OpenStandardOutput().Write(Commitments.SignedBytes(Read(file)));
            break;
        default:
            throw new ArgumentException("Usage: play URL FOLDER [MATCH_ID] | check FILE | signed-bytes FILE");
    }
    return 0;
}
catch (Exception error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}

static JsonNode Read(string file) =>
    JsonNode.Parse(File.ReadAllText(file)) ?? throw new ArgumentException($"{file} is not a transcript");

static async Task Play(Client client, string? matchId)
{
    if (!client.IsSignedIn) await client.SignUp("C# rider");
    // The server records a player's events from their first poll.
    await client.PollEvents(_ => { }, waitSeconds: 0);

    var loadout = new { archetype = "duelist" };
    var match = matchId is not null
        ? await client.Join(matchId, loadout)
        : await client.ActiveMatch()
            ?? await client.FindMatch("normalized", loadout)
            ?? throw new InvalidOperationException("The ticket ended without a match");
    Console.WriteLine($"match {match.Id} seat {match.View.Text("you")}");
    var wasOver = match.IsOver;
    while (await match.Turn() is { } step)
        await match.Play(step.Items("legal").Shuffle().First().GetValue<string>());
    Console.WriteLine($"result {Json.Canonical(match.View["result"])}");

    await match.Transcript();
    Console.WriteLine(Checked);
    if (!wasOver) await PrintEvents(client, match);
}

static async Task PrintEvents(Client client, Match match)
{
    string[] lastTypes = ["match.aborted", (bool?)match.View["rated"] == true ? "rating.changed" : "match.finished"];
    var isDone = false;
    while (!isDone)
    {
        var missed = await client.PollEvents(item =>
        {
            Console.WriteLine($"event {item.Text("type")}");
            isDone |= (string?)item["matchId"] == match.Id && lastTypes.Contains(item.Text("type"));
        });
        if (missed) return;
    }
}

/// <summary>A file for each key. A rename replaces the value, so a crash cannot leave half of one.</summary>
sealed class FolderStore(string folder) : IStore
{
    public string? this[string key]
    {
        get => File.Exists(PathOf(key)) ? File.ReadAllText(PathOf(key)) : null;
        set
        {
            Directory.CreateDirectory(folder);
            if (value is null)
            {
                File.Delete(PathOf(key));
                return;
            }
            using (var draft = File.Create(PathOf($"{key}.new")))
            {
                draft.Write(Encoding.UTF8.GetBytes(value));
                draft.Flush(flushToDisk: true);
            }
            File.Move(PathOf($"{key}.new"), PathOf(key), overwrite: true);
        }
    }

    string PathOf(string key) => Path.Combine(folder, key);
}
