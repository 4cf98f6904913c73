package tiltyard

/** Storage that survives a restart. It holds secrets, and a write must be durable by the time it returns. */
interface Store {
    operator fun get(key: String): String?

    /** Null removes the key. */
    operator fun set(key: String, value: String?)
}

/** Keeps a loop of long polls from spinning if the server answers at once. */
internal const val POLL_PAUSE_MS = 100L

/** One player's client. Its calls block, so make them off the main thread. The feed may have a thread of its own. */
class Tiltyard(url: String, internal val store: Store) {
    private val http = Http(url)

    @Volatile private var token: String? = null

    val isSignedIn: Boolean get() = store["refresh-token"] != null

    /** Makes a guest. The stored refresh token is the only way back into the account. */
    fun signUp(name: String) {
        check(!isSignedIn) { "Already signed in. Signing up again would lose that account." }
        val reply = http.send("POST", "/v1/players", Json.of("name" to name))
        store["refresh-token"] = reply["refreshToken"].text
        token = reply["token"].text
    }

    /** Calls any route as the player, with retries, and refreshes the token when it has expired. */
    fun call(method: String, path: String, body: Json? = null): Json {
        val key = newKey()
        val current = token ?: refresh()
        return try {
            http.send(method, path, body, current, key)
        } catch (error: ApiError) {
            if (error.status != 401) throw error
            http.send(method, path, body, refresh(), key)
        }
    }

    private fun refresh(): String {
        val refreshToken = checkNotNull(store["refresh-token"]) { "Not signed in. Call signUp first." }
        val reply = http.send("POST", "/v1/tokens", Json.of("refreshToken" to refreshToken))
        return reply["token"].text.also { token = it }
    }

    /** Queues until there is an opponent. Returns null if the ticket is cancelled or expires. */
    fun findMatch(ladder: String, loadout: Json): Match? {
        val query = "?wait=25&include=match"
        var ticket = try {
            call("POST", "/v1/tickets$query", Json.of("ladder" to ladder, "loadout" to loadout))
        } catch (error: ApiError) {
            if (error.code != "already_queued") throw error
            // The app was restarted while it was in the queue.
            call("GET", "/v1/players/me")["ticket"].takeUnless { it.isNull } ?: return activeMatch()
        }
        while (ticket["match"].isNull) {
            if (ticket["status"].text in setOf("cancelled", "expired")) return null
            Thread.sleep(POLL_PAUSE_MS)
            ticket = call("GET", "/v1/tickets/${ticket["id"].text}$query")
        }
        return Match(this, ticket["match"])
    }

    fun join(matchId: String, loadout: Json): Match =
        Match(this, call("POST", "/v1/matches/$matchId/join", Json.of("loadout" to loadout)))

    /** The newest match that is being played, if any. Call it at launch, since that match's clock is running. */
    fun activeMatch(): Match? = call("GET", "/v1/players/me")["matches"].items
        .find { it["status"].text == "active" }
        ?.let { Match(this, call("GET", "/v1/matches/${it["id"].text}")) }

    /**
     * Waits up to `waitSeconds` (at most 55) for events, and passes each to `handle`. The first call only starts the
     * feed. Returns true if older events were missed. After a crash, an event may be handled twice.
     */
    fun pollEvents(waitSeconds: Int = 55, handle: (Json) -> Unit): Boolean {
        val query = store["feed-cursor"]?.let { "?after=$it&wait=$waitSeconds" }.orEmpty()
        val page = call("GET", "/v1/players/me/events$query")
        page["items"].items.forEach(handle)
        store["feed-cursor"] = page["next"].text
        return page["missed"].isTrue
    }
}
