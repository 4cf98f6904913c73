// A small app that uses the client: it plays a joust with random moves, or checks a transcript.
package tiltyard

import java.io.File
import java.io.FileOutputStream
import java.nio.file.Files
import java.nio.file.StandardCopyOption.ATOMIC_MOVE
import kotlin.system.exitProcess

private const val USAGE = "Usage: play URL FOLDER [MATCH_ID] | check FILE PUBLIC_KEY | signed-bytes FILE"

/** A file for each key. A rename replaces the value, so a crash cannot leave half of one. */
private class FolderStore(private val folder: File) : Store {
    override fun get(key: String): String? = File(folder, key).takeIf { it.exists() }?.readText()

    override fun set(key: String, value: String?) {
        val file = File(folder, key).toPath()
        if (value == null) {
            Files.deleteIfExists(file)
            return
        }
        folder.mkdirs()
        val draft = File(folder, "$key.new")
        FileOutputStream(draft).use {
            it.write(value.toByteArray())
            it.fd.sync()
        }
        Files.move(draft.toPath(), file, ATOMIC_MOVE)
    }
}

private fun play(url: String, folder: String, matchId: String?) {
    val client = Tiltyard(url, FolderStore(File(folder)))
    if (!client.isSignedIn) client.signUp("Kotlin rider")
    // The server records a player's events from their first poll.
    client.pollEvents(waitSeconds = 0) {}

    val loadout = Json.of("archetype" to "duelist")
    val match = matchId?.let { client.join(it, loadout) }
        ?: client.activeMatch()
        ?: client.findMatch("normalized", loadout)
        ?: error("The ticket ended without a match")
    println("match ${match.id} seat ${match.view["you"].text}")
    val wasOver = match.isOver
    while (true) {
        val step = match.turn() ?: break
        match.play(step["legal"].items.random().text)
    }
    println("result ${match.view["result"]}")

    // A real app ships with its server's keys, so that it need not take the network's word for them.
    match.transcript(client.call("GET", "/v1/signing-keys")["items"].items.map { it["publicKey"].text })
    println("checked the commitments and the signature")
    if (!wasOver) printEvents(client, match)
}

private fun printEvents(client: Tiltyard, match: Match) {
    val lastTypes = setOf("match.aborted", if (match.view["rated"].isTrue) "rating.changed" else "match.finished")
    var isDone = false
    while (!isDone) {
        val missed = client.pollEvents { event ->
            println("event ${event["type"].text}")
            if (event["matchId"].textOrNull == match.id && event["type"].text in lastTypes) isDone = true
        }
        if (missed) return
    }
}

fun main(args: Array<String>) {
    val command = args.firstOrNull()
    try {
        when {
            command == "play" && args.size in 3..4 -> play(args[1], args[2], args.getOrNull(3))
            command == "check" && args.size == 3 -> {
                checkTranscript(Json.parse(File(args[1]).readText()), listOf(args[2]))
                println("checked the commitments and the signature")
            }
            command == "signed-bytes" && args.size == 2 -> {
                System.out.write(signedBytes(Json.parse(File(args[1]).readText())))
                System.out.flush()
            }
            else -> error(USAGE)
        }
    } catch (error: Exception) {
        System.err.println(error.message ?: error)
        exitProcess(1)
    }
}
