using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tiltyard;

/// <summary>Replies stay as JsonNode, which keeps unknown fields and takes any value of an enum.</summary>
public static class Json
{
    public static string Text(this JsonNode? node, string field) =>
        (string?)node?[field] ?? throw new JsonException($"Expected text in \"{field}\"");

    public static int Int(this JsonNode? node, string field) =>
        (int?)node?[field] ?? throw new JsonException($"Expected a number in \"{field}\"");

    public static IEnumerable<JsonNode> Items(this JsonNode? node, string field) =>
        (node?[field] as JsonArray ?? []).OfType<JsonNode>();

    public static JsonObject Fields(this JsonNode? node, string field) => node?[field] as JsonObject ?? [];

    /// <summary>Canonical JSON (RFC 8785), for a value that came from the server.</summary>
    public static string Canonical(JsonNode? node) => node switch
    {
        null => "null",
        JsonObject fields => "{" + string.Join(',', fields
            .OrderBy(field => field.Key, StringComparer.Ordinal)
            .Select(field => $"{Quote(field.Key)}:{Canonical(field.Value)}")) + "}",
        JsonArray items => "[" + string.Join(',', items.Select(Canonical)) + "]",
        _ when node.GetValueKind() == JsonValueKind.String => Quote((string)node!),
        // A parsed number keeps the server's text, which is its canonical form.
        _ => node.ToJsonString(),
    };

    // The library's encoders escape more characters than RFC 8785 allows.
    static string Quote(string text) => "\"" + string.Concat(text.Select(c => c switch
    {
        '"' => "\\\"",
        '\\' => "\\\\",
        '\b' => "\\b",
        '\f' => "\\f",
        '\n' => "\\n",
        '\r' => "\\r",
        '\t' => "\\t",
        < ' ' => $"\\u{(int)c:x4}",
        _ => c.ToString(),
    })) + "\"";
}
