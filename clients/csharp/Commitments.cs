using System.Security.Cryptography;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tiltyard;

/// <summary>The server, or something between it and the app, changed a commitment, a move or a transcript.</summary>
public sealed class FoulPlayException(string what) : Exception($"Foul play: {what}");

public static class Commitments
{
    public static string NewSalt() => RandomNumberGenerator.GetHexString(32, lowercase: true);

    public static string Of(string matchId, int step, string seat, string move, string salt) =>
        Sha256($"tiltyard:1|{matchId}|{step}|{seat}|{move}|{salt}");

    /// <summary>Checks the commitments of any transcript. It does not check the signature or the rules.</summary>
    public static void CheckTranscript(JsonNode transcript) =>
        new SeenCommitments(transcript.Text("id"), "{}").CheckTranscript(transcript);

    /// <summary>The bytes that a transcript's signature covers. .NET has no Ed25519 to check them with.</summary>
    public static byte[] SignedBytes(JsonNode transcript)
    {
        var unsigned = transcript.DeepClone().AsObject();
        unsigned.Remove("signature");
        return Encoding.UTF8.GetBytes(Json.Canonical(unsigned));
    }

    internal static string Sha256(string text) =>
        Convert.ToHexStringLower(SHA256.HashData(Encoding.UTF8.GetBytes(text)));
}

/// <summary>The first commitment that was shown for each "STEP:SEAT" and "loadout:SEAT" of a match.</summary>
sealed class SeenCommitments(string matchId, string saved)
{
    /// <summary>Stands for a seat that had not committed when the player was asked to reveal.</summary>
    const string None = "none";

    readonly Dictionary<string, string> seen = JsonSerializer.Deserialize<Dictionary<string, string>>(saved) ?? [];
    int closedSteps;

    public string ToJson() => JsonSerializer.Serialize(seen);

    public void Record(string key, string commitment)
    {
        if (!seen.TryAdd(key, commitment) && seen[key] != commitment)
            throw new FoulPlayException($"the commitment for {key} has changed");
    }

    public void CheckView(JsonNode view)
    {
        var step = view["step"];
        foreach (var (seat, entry) in view.Fields("seats"))
        {
            if ((string?)entry?["loadoutCommitment"] is { } loadout) Record($"loadout:{seat}", loadout);
            var commitment = (string?)step?["commitments"]?[seat];
            // Whoever has not committed by the time of our reveal must not be allowed to afterwards.
            var isFinal = commitment is not null || (string?)step?["todo"] == "reveal";
            if (isFinal) Record($"{step.Int("number")}:{seat}", commitment ?? None);
        }
        if (step is not null) closedSteps = step.Int("number") - 1;
        CheckAllOpened([..
            from reveal in view.Items("reveals")
            select CheckReveal(reveal.Int("step"), reveal.Text("seat"), reveal)]);
    }

    public void CheckTranscript(JsonNode transcript)
    {
        foreach (var (seat, entry) in transcript.Fields("seats"))
        {
            var commitment = (string?)entry?["loadoutCommitment"];
            Record($"loadout:{seat}", commitment ?? None);
            // A match that never started does not show its loadouts.
            if (entry?["salt"] is null && !transcript.Items("steps").Any()) continue;
            var text = $"tiltyard:1|{matchId}|loadout|{seat}|{Json.Canonical(entry?["loadout"])}|{entry?["salt"]}";
            if (Commitments.Sha256(text) != commitment)
                throw new FoulPlayException($"the loadout of seat {seat} does not match its commitment");
        }
        CheckAllOpened([..
            from step in transcript.Items("steps")
            from move in step.Fields("moves")
            where move.Value?["commitment"] is not null
            select CheckReveal(step.Int("number"), move.Key, move.Value)]);
    }

    string CheckReveal(int step, string seat, JsonNode? reveal)
    {
        var key = $"{step}:{seat}";
        var hash = Commitments.Of(matchId, step, seat, reveal.Text("move"), reveal.Text("salt"));
        if (hash != reveal.Text("commitment"))
            throw new FoulPlayException($"the reveal for {key} does not match its commitment");
        Record(key, hash);
        closedSteps = Math.Max(closedSteps, step);
        return key;
    }

    void CheckAllOpened(HashSet<string> opened)
    {
        foreach (var (key, commitment) in seen)
        {
            var isClosed = int.TryParse(key.Split(':')[0], out var step) && step <= closedSteps;
            if (isClosed && commitment != None && !opened.Contains(key))
                throw new FoulPlayException($"{key} was never revealed");
        }
    }
}
