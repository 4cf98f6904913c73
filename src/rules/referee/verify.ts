import type { Game, Ruleset } from "../game/contract.ts";
import { findGame, findRuleset } from "../games/index.ts";
import { canonicalJson } from "./commitment.ts";
import type { Match } from "./match.ts";
import { InvalidTranscript, replay } from "./replay.ts";
import { isSigned } from "./signature.ts";
import { TRANSCRIPT_FORMAT, type Transcript, transcriptOf, transcriptSchema } from "./transcript.ts";

export type Verification =
  | {
      ok: true;
      transcript: Transcript;
      /** False for a custom ruleset, whose numbers rest on the signature alone. */
      builtInRuleset: boolean;
      /** The match after each moment of the timeline. It replays anew, since a live match has thousands. */
      history(): Iterable<Match>;
    }
  | { ok: false; fault: string };

/**
 * Replays a transcript under the referee and checks its signature. It does not know whose key to trust:
 * compare `transcript.signature.publicKey` with the server's.
 */
export function verifyTranscript(json: unknown, gameNamed: (id: string) => Game | undefined = findGame): Verification {
  try {
    const transcript = parse(json);
    const game = gameNamed(transcript.game);
    if (!game) throw new InvalidTranscript(`This version does not know the game ${JSON.stringify(transcript.game)}.`);
    const ruleset = rulesetOf(game, transcript);
    const history = () => replay(game, ruleset, transcript);
    let last: Match | undefined;
    for (const match of history()) last = match;
    compare(transcript, last);
    if (!isSigned(json as Transcript)) throw new InvalidTranscript("The signature does not match the contents.");
    return { ok: true, transcript, builtInRuleset: findRuleset(transcript.ruleset.id) !== undefined, history };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return { ok: false, fault: error instanceof InvalidTranscript ? cause : `It cannot be replayed: ${cause}` };
  }
}

function parse(json: unknown): Transcript {
  const format = (json as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > TRANSCRIPT_FORMAT) {
    throw new InvalidTranscript(`It has format ${format}, which needs a newer Tiltyard.`);
  }
  const parsed = transcriptSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InvalidTranscript(`It is not a transcript. At ${issue?.path.join(".") || "the top"}: ${issue?.message}.`);
}

function rulesetOf(game: Game, { ruleset }: Transcript): Ruleset {
  const builtIn = findRuleset(ruleset.id);
  const changed = builtIn && firstDifference(ruleset, builtIn.rules, "ruleset");
  if (changed) throw new InvalidTranscript(`The ruleset is not the built-in "${ruleset.id}": ${changed}.`);
  const parsed = game.rulesetSchema.safeParse(ruleset);
  if (parsed.success) return parsed.data;
  throw new InvalidTranscript(`The ruleset is out of bounds at ${parsed.error.issues[0]?.path.join(".")}.`);
}

function compare({ signature: _, ...recorded }: Transcript, match: Match | undefined): void {
  if (!match?.ending) throw new InvalidTranscript("The timeline stops before the match is over.");
  const replayed = transcriptOf(match);
  // The loadout of a match that never started stays shut, so its hash cannot be worked out again.
  const difference = firstDifference(
    recorded,
    match.state === null ? { ...replayed, seats: recorded.seats } : replayed,
  );
  if (difference) throw new InvalidTranscript(`The replay disagrees: ${difference}.`);
}

function firstDifference(found: unknown, expected: unknown, path = ""): string | null {
  if (!isTree(found) || !isTree(expected)) {
    const [is, should] = [found, expected].map((value) => (value === undefined ? "absent" : canonicalJson(value)));
    return is === should ? null : `${path} is ${is?.slice(0, 80)}, but should be ${should?.slice(0, 80)}`;
  }
  for (const key of new Set([...Object.keys(expected), ...Object.keys(found)])) {
    const difference = firstDifference(found[key], expected[key], path ? `${path}.${key}` : key);
    if (difference) return difference;
  }
  return null;
}

function isTree(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
