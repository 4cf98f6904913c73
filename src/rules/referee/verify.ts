import type { Game, Ruleset } from "../game/contract.ts";
import { gameVersionOf } from "../game/contract.ts";
import type { TwoSeats } from "../game/seats.ts";
import { canonicalJson } from "./commitment.ts";
import type { Match } from "./match.ts";
import { InvalidTranscript, replay, snapshotOf } from "./replay.ts";
import { isSigned } from "./signature.ts";
import {
  type TeamTranscript,
  TRANSCRIPT_FORMAT,
  type Transcript,
  transcriptOf,
  transcriptSchema,
} from "./transcript.ts";

export type TeamVerification = VerificationOf<TeamTranscript, Match>;
export type Verification = VerificationOf<Transcript, TwoSeats<Omit<Match, "game">> & { game: Game }>;

type VerificationOf<Recorded, Replayed> =
  | {
      ok: true;
      transcript: Recorded;
      /** False for a custom ruleset, whose numbers are backed only by the signature. */
      builtInRuleset: boolean;
      /** Yields the match after each timeline entry. It replays on each call, since a live match has thousands. */
      history(): Iterable<Replayed>;
    }
  | { ok: false; fault: string };

/** The games that a verifier knows: a list, which may hold several versions of each, or a function that finds one. */
export type KnownGames = readonly Game[] | ((id: string, version: number) => Game | undefined);

/** Replays a transcript under the referee, and checks its signature. */
export function verifyWith(games: KnownGames, json: unknown): TeamVerification {
  try {
    const transcript = parse(json);
    const game = gameOf(transcript, games);
    const builtIn = game.rulesets.find(({ rules }) => rules.id === transcript.ruleset.id)?.rules;
    const ruleset = rulesetOf(game, transcript, builtIn);
    let last: Match | undefined;
    for (const match of replay(game, ruleset, transcript)) last = match;
    compare(transcript, last);
    if (!isSigned(json as TeamTranscript)) throw new InvalidTranscript("The signature does not match the contents.");
    return {
      ok: true,
      transcript,
      builtInRuleset: builtIn !== undefined,
      *history() {
        for (const match of replay(game, ruleset, transcript)) yield snapshotOf(match);
      },
    };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return { ok: false, fault: error instanceof InvalidTranscript ? cause : `It cannot be replayed: ${cause}` };
  }
}

function parse(json: unknown): TeamTranscript {
  const format = (json as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > TRANSCRIPT_FORMAT) {
    throw new InvalidTranscript(`It has format ${format}, which needs a newer Tiltyard.`);
  }
  const parsed = transcriptSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InvalidTranscript(`It is not a transcript. At ${issue?.path.join(".") || "the top"}: ${issue?.message}.`);
}

function gameOf({ game: id, gameVersion = 1 }: TeamTranscript, games: KnownGames): Game {
  const named =
    typeof games === "function" ? [games(id, gameVersion) ?? []].flat() : games.filter((game) => game.id === id);
  const game = named.find((each) => gameVersionOf(each) === gameVersion);
  if (game) return game;
  const name = JSON.stringify(id);
  if (named.length === 0) throw new InvalidTranscript(`This version does not know the game ${name}.`);
  const known = named.map(gameVersionOf).join(", ");
  throw new InvalidTranscript(`It was played under version ${gameVersion} of ${name}, and this has only ${known}.`);
}

function rulesetOf(game: Game, { ruleset }: TeamTranscript, builtIn: Ruleset | undefined): Ruleset {
  const changed = builtIn && firstDifference(ruleset, builtIn, "ruleset");
  if (changed) throw new InvalidTranscript(`The ruleset is not the built-in "${ruleset.id}": ${changed}.`);
  const parsed = game.rulesetSchema.safeParse(ruleset);
  if (parsed.success) return parsed.data;
  throw new InvalidTranscript(`The ruleset is out of bounds at ${parsed.error.issues[0]?.path.join(".")}.`);
}

function compare({ signature: _, ...recorded }: TeamTranscript, match: Match | undefined): void {
  if (!match?.ending) throw new InvalidTranscript("The timeline stops before the match is over.");
  const replayed = transcriptOf(match);
  // A match that never started does not reveal its loadouts, so their commitments cannot be recomputed.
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
