using System.Net.Http.Json;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tiltyard;

/// <summary>An error reply. Code may be new to this client, and is null if a gateway answered.</summary>
public sealed class ApiException(int status, string? code, string detail, TimeSpan? retryAfter)
    : IOException($"{code ?? status.ToString()}: {detail}")
{
    public int Status => status;
    public string? Code => code;
    public TimeSpan? RetryAfter => retryAfter;
}

/// <summary>Sends requests, and repeats those that fail for a passing reason.</summary>
sealed class Http(string url)
{
    const int MaxAttempts = 10;
    static readonly TimeSpan MaxRetryAfter = TimeSpan.FromSeconds(60);

    // The timeout is longer than the longest long poll, which is the feed's.
    static readonly HttpClient Shared =
        new(new HttpClientHandler { AllowAutoRedirect = false }) { Timeout = TimeSpan.FromSeconds(65) };

    /// <summary>Every attempt has the same Idempotency-Key, so a lost reply creates nothing twice.</summary>
    public async Task<JsonNode> Send(HttpMethod method, string path, object? body, string? token, Guid key)
    {
        for (var attempt = 1; ; attempt++)
        {
            try
            {
                return await SendOnce(method, path, body, token, key);
            }
            catch (Exception error) when (error is IOException or HttpRequestException or TaskCanceledException)
            {
                var retryAfter = (error as ApiException)?.RetryAfter ?? TimeSpan.Zero;
                var isFinal = error is ApiException { Status: < 500 and not (408 or 429) };
                if (isFinal || attempt == MaxAttempts || retryAfter > MaxRetryAfter) throw;
                // The random part keeps phones that failed together from retrying together.
                var backoffMs = Math.Min(100 << attempt, 5000);
                await Task.Delay(retryAfter + TimeSpan.FromMilliseconds(Random.Shared.Next(backoffMs / 2, backoffMs)));
            }
        }
    }

    async Task<JsonNode> SendOnce(HttpMethod method, string path, object? body, string? token, Guid key)
    {
        using var request = new HttpRequestMessage(method, url.TrimEnd('/') + path);
        if (token is not null) request.Headers.Authorization = new("Bearer", token);
        if (method == HttpMethod.Post) request.Headers.Add("Idempotency-Key", key.ToString());
        if (body is not null) request.Content = JsonContent.Create(body);
        using var response = await Shared.SendAsync(request);
        var status = (int)response.StatusCode;
        var reply = status == 204 ? [] : ParseOrNull(await response.Content.ReadAsByteArrayAsync());
        // A reply that was cut short, or a Wi-Fi network's sign-in page, is not JSON.
        if (response.IsSuccessStatusCode)
            return reply ?? throw new IOException($"The reply to {method} {path} is not JSON");
        var detail = reply?["detail"]?.ToString() ?? $"{method} {path} failed";
        throw new ApiException(status, reply?["code"]?.ToString(), detail, response.Headers.RetryAfter?.Delta);
    }

    static JsonObject? ParseOrNull(byte[] bytes)
    {
        try
        {
            return JsonNode.Parse(bytes) as JsonObject;
        }
        catch (JsonException)
        {
            return null;
        }
    }
}
