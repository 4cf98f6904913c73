package tiltyard

import java.io.IOException
import java.net.HttpURLConnection
import java.net.URI
import java.util.UUID
import kotlin.random.Random

/** An error reply. `code` may be one that this client does not know, and is null if a gateway answered. */
class ApiError(val status: Int, val code: String?, detail: String, val retryAfterSeconds: Long?) :
    IOException("${code ?: status}: $detail")

private const val MAX_ATTEMPTS = 10
private const val MAX_RETRY_AFTER_SECONDS = 60

/** Longer than the longest long poll, which is the feed's. */
private const val READ_TIMEOUT_MS = 65_000

/** Sends requests, and repeats those that fail for a passing reason. */
internal class Http(private val url: String) {
    fun send(method: String, path: String, body: Json? = null, token: String? = null, key: String = newKey()): Json {
        var attempt = 1
        while (true) {
            try {
                return sendOnce(method, path, body, token, key)
            } catch (error: IOException) {
                val retryAfter = (error as? ApiError)?.retryAfterSeconds ?: 0
                val isFinal = error is ApiError && error.status < 500 && error.status != 408 && error.status != 429
                if (isFinal || attempt == MAX_ATTEMPTS || retryAfter > MAX_RETRY_AFTER_SECONDS) throw error
                // The random part keeps phones that failed together from retrying together.
                val backoffMs = minOf(100L shl attempt++, 5000L)
                Thread.sleep(retryAfter * 1000 + Random.nextLong(backoffMs / 2, backoffMs))
            }
        }
    }

    private fun sendOnce(method: String, path: String, body: Json?, token: String?, key: String): Json {
        val connection = URI(url.trimEnd('/') + path).toURL().openConnection() as HttpURLConnection
        connection.requestMethod = method
        connection.instanceFollowRedirects = false
        connection.connectTimeout = 10_000
        connection.readTimeout = READ_TIMEOUT_MS
        if (token != null) connection.setRequestProperty("Authorization", "Bearer $token")
        if (method == "POST") connection.setRequestProperty("Idempotency-Key", key)
        if (body != null) {
            connection.setRequestProperty("Content-Type", "application/json")
            connection.doOutput = true
            connection.outputStream.use { it.write(body.toString().toByteArray()) }
        }
        val status = connection.responseCode
        val stream = if (status < 400) connection.inputStream else connection.errorStream
        val text = if (status == 204) "{}" else stream?.use { it.readBytes().decodeToString() }.orEmpty()
        val reply = runCatching { Json.parse(text) }.getOrNull()
        // A reply that was cut short, or a Wi-Fi network's sign-in page, is not JSON.
        if (status in 200..299) return reply ?: throw IOException("The reply to $method $path is not JSON")
        val detail = reply?.get("detail")?.textOrNull ?: "$method $path failed"
        val retryAfter = connection.getHeaderField("Retry-After")?.toLongOrNull()?.coerceAtLeast(0)
        throw ApiError(status, reply?.get("code")?.textOrNull, detail, retryAfter)
    }
}

/** Every attempt at one request has the same Idempotency-Key, so a lost reply creates nothing twice. */
internal fun newKey(): String = UUID.randomUUID().toString()
