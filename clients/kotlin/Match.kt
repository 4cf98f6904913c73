package tiltyard

/** A player's seat in a match. It never uses escrow, so the server cannot read a move early. */
class Match internal constructor(private val client: Tiltyard, first: Json) {
    val id: String = first["id"].text

    /** The latest view, whose commitments have been checked. */
    var view: Json = first
        private set

    val isOver: Boolean get() = view["status"].text in setOf("finished", "aborted")

    private val path = "/v1/matches/$id"
    private val store = client.store
    private val seenKey = "match.$id.seen"
    private val moveKey = "match.$id.move"
    private val seen = SeenCommitments(id, Json.parse(store[seenKey] ?: "{}"))

    init {
        accept(first)
    }

    /** Waits until the player must choose, and returns the step. Reveals on the way. Null once the match is over. */
    fun turn(): Json? {
        while (!isOver) {
            val step = view["step"]
            when (step["todo"].textOrNull) {
                "commit", "move" -> return step
                "reveal" -> submit("move", savedMove() ?: error("The move and salt for this step are not in the store"))
                else -> {
                    Thread.sleep(POLL_PAUSE_MS)
                    accept(client.call("GET", "$path?wait=25&after=${view["version"]}"))
                }
            }
        }
        return null
    }

    /** Plays in the step that `turn` returned. If a sealed move was chosen before a restart, that one stands. */
    fun play(move: String) {
        val step = view["step"]
        if (!step["sealed"].isTrue) return submit("move", Json.of("move" to move))
        val legal = step["legal"]
        // The server cannot check a sealed move until the reveal, when it is too late to choose another.
        require(legal.isNull || legal.items.any { it.text == move }) { "$move is not one of $legal" }
        val number = step["number"].int
        val seat = view["you"].text
        val opening = savedMove() ?: Json.of("move" to move, "salt" to newSalt())
        // Stored before it is sent, since a commitment that cannot be revealed loses on time.
        store[moveKey] = Json.of("$number" to opening).toString()
        val commitment = commitmentOf(id, number, seat, opening["move"].text, opening["salt"].text)
        submit("commitment", Json.of("commitment" to commitment)) { seen.record("$number:$seat", commitment) }
    }

    /** Fetches and checks the transcript of a match that is over, then removes the match from the store. */
    fun transcript(trustedKeys: List<String>): Json {
        val transcript = client.call("GET", "$path/transcript")
        seen.checkTranscript(transcript)
        for (field in listOf("id", "result", "abortReason")) {
            requireFair("${transcript[field]}" == "${view[field]}") { "the transcript's $field is not the match's" }
        }
        checkSignature(transcript, trustedKeys)
        store[seenKey] = null
        store[moveKey] = null
        return transcript
    }

    private fun savedMove(): Json? =
        store[moveKey]?.let { Json.parse(it)["${view["step"]["number"]}"] }?.takeUnless { it.isNull }

    private fun submit(kind: String, body: Json, onAccepted: () -> Unit = {}) {
        val next = try {
            client.call("PUT", "$path/steps/${view["step"]["number"]}/$kind?wait=25", body).also { onAccepted() }
        } catch (error: ApiError) {
            // Time ran out, or the opponent resigned. The view says which.
            if (error.code != "step_closed" && error.code != "match_over") throw error
            client.call("GET", path)
        }
        accept(next)
    }

    private fun accept(next: Json) {
        seen.checkView(next)
        store[seenKey] = seen.toJson().toString()
        view = next
    }
}
