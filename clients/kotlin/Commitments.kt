package tiltyard

import java.security.GeneralSecurityException
import java.security.KeyFactory
import java.security.MessageDigest
import java.security.SecureRandom
import java.security.Signature
import java.security.spec.X509EncodedKeySpec

/** The server, or something between it and the app, changed a commitment, a move or a transcript. */
class FoulPlay(what: String) : Exception("Foul play: $what")

internal fun requireFair(condition: Boolean, what: () -> String) {
    if (!condition) throw FoulPlay(what())
}

private fun sha256(text: String) = MessageDigest.getInstance("SHA-256").digest(text.toByteArray()).toHexString()

fun newSalt(): String = ByteArray(16).also { SecureRandom().nextBytes(it) }.toHexString()

fun commitmentOf(matchId: String, step: Int, seat: String, move: String, salt: String): String =
    sha256("tiltyard:1|$matchId|$step|$seat|$move|$salt")

/** Stands for a seat that had not committed when the player was asked to reveal. */
private const val NONE = "none"

/** The first commitment that was shown for each "STEP:SEAT" and "loadout:SEAT" of a match. */
internal class SeenCommitments(private val matchId: String, saved: Json = Json.of()) {
    private val seen = saved.fields.mapValues { it.value.text }.toMutableMap()
    private var closedSteps = 0

    fun toJson(): Json = Json.of(seen)

    fun record(key: String, commitment: String) =
        requireFair(seen.getOrPut(key) { commitment } == commitment) { "the commitment for $key has changed" }

    fun checkView(view: Json) {
        val step = view["step"]
        for ((seat, entry) in view["seats"].fields) {
            entry["loadoutCommitment"].textOrNull?.let { record("loadout:$seat", it) }
            val commitment = step["commitments"][seat].textOrNull
            // Whoever has not committed by the time of our reveal must not be allowed to afterwards.
            val isFinal = commitment != null || step["todo"].textOrNull == "reveal"
            if (isFinal) record("${step["number"]}:$seat", commitment ?: NONE)
        }
        if (!step.isNull) closedSteps = step["number"].int - 1
        checkAllOpened(view["reveals"].items.map { checkReveal(it["step"].int, it["seat"].text, it) })
    }

    fun checkTranscript(transcript: Json) {
        for ((seat, entry) in transcript["seats"].fields) {
            val commitment = entry["loadoutCommitment"].textOrNull
            record("loadout:$seat", commitment ?: NONE)
            // A match that never started does not show its loadouts.
            if (entry["salt"].isNull && transcript["steps"].items.isEmpty()) continue
            val hash = sha256("tiltyard:1|$matchId|loadout|$seat|${entry["loadout"]}|${entry["salt"].textOrNull}")
            requireFair(hash == commitment) { "the loadout of seat $seat does not match its commitment" }
        }
        val opened = transcript["steps"].items.flatMap { step ->
            val sealedMoves = step["moves"].fields.filterValues { !it["commitment"].isNull }
            sealedMoves.map { (seat, reveal) -> checkReveal(step["number"].int, seat, reveal) }
        }
        checkAllOpened(opened)
    }

    private fun checkReveal(step: Int, seat: String, reveal: Json): String {
        val key = "$step:$seat"
        val hash = commitmentOf(matchId, step, seat, reveal["move"].text, reveal["salt"].text)
        requireFair(hash == reveal["commitment"].text) { "the reveal for $key does not match its commitment" }
        record(key, hash)
        closedSteps = maxOf(closedSteps, step)
        return key
    }

    private fun checkAllOpened(opened: List<String>) {
        for ((key, commitment) in seen) {
            val step = key.substringBefore(':').toIntOrNull() ?: continue
            requireFair(step > closedSteps || commitment == NONE || key in opened) { "$key was never revealed" }
        }
    }
}

/** The bytes that a transcript's signature covers. */
fun signedBytes(transcript: Json): ByteArray = Json.of(transcript.fields - "signature").toString().toByteArray()

/** Java takes a public key in X.509 form, which for Ed25519 is this prefix and the key (RFC 8410). */
private const val X509_PREFIX = "302a300506032b6570032100"

/** Needs a security provider with Ed25519, as the JDK has had since 15. */
internal fun checkSignature(transcript: Json, trustedKeys: List<String>) {
    val publicKey = transcript["signature"]["publicKey"].textOrNull
    requireFair(publicKey in trustedKeys) { "the transcript's key is not a trusted one" }
    val key = X509EncodedKeySpec((X509_PREFIX + publicKey).hexToByteArray())
    val verifier = Signature.getInstance("Ed25519")
    verifier.initVerify(KeyFactory.getInstance("Ed25519").generatePublic(key))
    verifier.update(signedBytes(transcript))
    val isValid = try {
        verifier.verify(transcript["signature"]["value"].text.hexToByteArray())
    } catch (_: GeneralSecurityException) {
        false
    }
    requireFair(isValid) { "the signature does not match the transcript" }
}

/** Checks the commitments and signature of any transcript. It does not replay the rules. */
fun checkTranscript(transcript: Json, trustedKeys: List<String>) {
    SeenCommitments(transcript["id"].text).checkTranscript(transcript)
    checkSignature(transcript, trustedKeys)
}
