package tiltyard

/** A number as the server wrote it. That is its canonical form, which the JVM's formatting would change. */
private class NumberText(val text: String)

/** A JSON value. A missing field reads as null, and an unknown one is kept, since a signature covers it. */
class Json private constructor(private val value: Any?) {
    val isNull: Boolean get() = value == null
    val isTrue: Boolean get() = value == true
    val textOrNull: String? get() = value as? String
    val text: String get() = textOrNull ?: error("Expected text, but got $this")
    val number: Double get() = (value as? NumberText)?.text?.toDouble() ?: error("Expected a number, but got $this")
    val int: Int get() = number.toInt()
    val items: List<Json> get() = (value as? List<*>).orEmpty().map(::Json)
    val fields: Map<String, Json>
        get() = (value as? Map<*, *>).orEmpty().entries.associate { it.key as String to Json(it.value) }

    operator fun get(name: String): Json = Json((value as? Map<*, *>)?.get(name))

    /** Canonical JSON (RFC 8785), for a value that came from the server. */
    override fun toString(): String = when (value) {
        is Map<*, *> -> fields.toSortedMap().entries.joinToString(",", "{", "}") { "${quote(it.key)}:${it.value}" }
        is List<*> -> items.joinToString(",", "[", "]")
        is String -> quote(value)
        is NumberText -> value.text
        else -> value.toString()
    }

    companion object {
        /** Throws IllegalArgumentException if the text is not JSON. */
        fun parse(text: String): Json = Json(Parser(text).document())

        /** An object whose fields are text, numbers, booleans or Json. */
        fun of(vararg fields: Pair<String, Any>): Json = of(fields.toMap())

        fun of(fields: Map<String, Any>): Json = Json(
            fields.mapValues { (_, field) ->
                when (field) {
                    is Json -> field.value
                    is Number -> NumberText(field.toString())
                    is String, is Boolean -> field
                    else -> throw IllegalArgumentException("Cannot write $field as JSON")
                }
            },
        )
    }
}

private const val ESCAPED = "\"\\\b\u000c\n\r\t"
private const val ESCAPES = "\"\\bfnrt"
private const val MAX_DEPTH = 100
private val NUMBER = Regex("""-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?""")

private fun quote(text: String): String = text.asIterable().joinToString("", "\"", "\"") {
    when {
        it in ESCAPED -> "\\" + ESCAPES[ESCAPED.indexOf(it)]
        it < ' ' -> "\\u%04x".format(it.code)
        else -> it.toString()
    }
}

private class Parser(private val text: String) {
    private var at = 0

    fun document(): Any? = value(0).also { expect(peek() == null) }

    private fun value(depth: Int): Any? {
        require(depth <= MAX_DEPTH) { "The JSON is nested more than $MAX_DEPTH deep" }
        return when {
            take("{") -> sequenceUntil("}") { string().also { expect(take(":")) } to value(depth + 1) }.toMap()
            take("[") -> sequenceUntil("]") { value(depth + 1) }
            take("true") -> true
            take("false") -> false
            take("null") -> null
            peek() == '"' -> string()
            else -> NumberText(NUMBER.matchAt(text, at)?.value ?: fail()).also { at += it.text.length }
        }
    }

    private fun <T> sequenceUntil(end: String, item: () -> T): List<T> = buildList {
        while (!take(end)) {
            expect(isEmpty() || take(","))
            add(item())
        }
    }

    private fun string(): String = buildString {
        expect(take("\""))
        while (true) {
            when (val char = next()) {
                '"' -> break
                '\\' -> append(unescape(next()))
                else -> append(char)
            }
        }
    }

    private fun unescape(char: Char): Char = when (char) {
        'u' -> (1..4).fold(0) { code, _ -> code * 16 + next().digitToInt(16) }.toChar()
        '/' -> char
        else -> ESCAPED.getOrNull(ESCAPES.indexOf(char)) ?: fail()
    }

    private fun peek(): Char? {
        while (at < text.length && text[at] in " \t\r\n") at++
        return text.getOrNull(at)
    }

    private fun take(token: String): Boolean {
        val found = peek() != null && text.startsWith(token, at)
        if (found) at += token.length
        return found
    }

    private fun next(): Char = text.getOrNull(at++) ?: fail()

    private fun expect(condition: Boolean) = if (condition) Unit else fail()

    private fun fail(): Nothing = throw IllegalArgumentException("Not JSON, at character $at")
}
