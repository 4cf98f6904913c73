import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";

const FOLDER = fileURLToPath(new URL("recordings", import.meta.url));
const EXTENSION = ".json.gz";

/** Such as `joust-v1`. It names the folder that holds the recordings of that version of the game. */
export const keyOf = (game) => `${game.id}-v${game.version ?? 1}`;

export const rulesetRecording = (game, rules) => `${keyOf(game)}/ruleset-${rules.id}`;

/** Such as `joust-v1/ruleset-classic`. */
export function recordingNames() {
  const files = readdirSync(FOLDER, { recursive: true }).filter((file) => file.endsWith(EXTENSION));
  return files.map((file) => file.slice(0, -EXTENSION.length).replaceAll("\\", "/")).sort();
}

/**
 * A recording has any of these:
 * - `rules`, with `builtIn` and the `plays` made under them: `{loadouts, moves, digest}`, played without a referee,
 *   and with their `draws` if the ruleset has dice;
 * - `transcripts` that verify: `{name, transcript, digests}`, with a digest for each moment;
 * - `refused`: `{name, transcript}`, well signed but against the rules.
 */
export function readRecording(name) {
  return JSON.parse(gunzipSync(readFileSync(join(FOLDER, name + EXTENSION))).toString());
}

/** Throws if the file exists: a recording that can be made again pins nothing. */
export function addRecording(name, recording) {
  const file = join(FOLDER, name + EXTENSION);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, gzipSync(JSON.stringify(recording), { level: 9 }), { flag: "wx" });
}
