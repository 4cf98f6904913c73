import type { Ruleset, TeamGame } from "../game/contract.ts";
import { type AnySeat, byAnySeat, seatsIn } from "../game/seats.ts";
import { apply, applyInPlace } from "./apply.ts";
import { awaitsArrival, overdue } from "./clock.ts";
import { canonicalJson, loadoutCommitmentOf } from "./commitment.ts";
import { judge, judgeResignation, type Verdict } from "./judge.ts";
import { type Entry, type Match, openMatch, seatState } from "./match.ts";
import type { TimelineEntry, UnsignedTranscript } from "./transcript.ts";

/** Thrown when a transcript contains something that an honest server could not have written. */
export class InvalidTranscript extends Error {}

/** A placeholder for secrets that a transcript omits: moves in a step that never closed or that their seat left, and unused loadouts. */
const WITHHELD = { move: "", salt: "" };

/**
 * Runs the timeline through the referee again, and yields the match after each entry. The yielded matches share mutable
 * lists, so use `snapshotOf` to keep one.
 */
export function* replay(game: TeamGame, ruleset: Ruleset, record: UnsignedTranscript): Generator<Match> {
  const { id, gameVersion, refereeVersion, options, origin, rated, seats } = record;
  const teams = game.teams?.(ruleset) ?? undefined;
  if (Boolean(game.usesDice?.(ruleset)) !== (record.dice !== undefined))
    throw new InvalidTranscript(record.dice ? "Its ruleset has no dice." : "It lacks its dice.");
  const players = byAnySeat(teams, (seat) => seats[seat]?.player.id ?? null);
  const createdAt = Date.parse(record.createdAt);
  let match = openMatch(game, {
    id,
    game: game.id,
    gameVersion,
    refereeVersion,
    ruleset,
    options,
    origin,
    rated,
    createdAt,
    players,
    teams,
    diceSecret: record.dice?.secret,
  });
  for (const [index, item] of record.timeline.entries()) {
    const entry = entryOf(game, record, item);
    const reason = whyInvalid(match, entry, record);
    if (reason) throw new InvalidTranscript(`${describe(item, index)}: ${reason}`);
    match = applyInPlace(match, entry);
    yield match;
  }
}

/** A match from `replay` that later entries will not change. Its lists are copied only if they are read. */
export function snapshotOf(match: Match): Match {
  return withLazyCopy({ ...match, step: match.step && withLazyCopy(match.step, "inputs") }, "log");
}

function withLazyCopy<Key extends string, Owner extends Record<Key, unknown[]>>(owner: Owner, key: Key): Owner {
  const list = owner[key];
  const { length } = list;
  let copy: unknown[] | undefined;
  return Object.defineProperty({ ...owner }, key, { enumerable: true, get: () => (copy ??= list.slice(0, length)) });
}

function describe(item: TimelineEntry, index: number): string {
  if (item.type === "clock") return `The clock's ${item.call} (timeline[${index}])`;
  if (item.type === "abort") return `The server's abort (timeline[${index}])`;
  if (!("seat" in item)) return `The organizer's ${item.type} (timeline[${index}])`;
  return `Seat ${item.seat}'s ${item.type}${"step" in item ? ` in step ${item.step}` : ""}`;
}

function entryOf(game: TeamGame, record: UnsignedTranscript, item: TimelineEntry): Entry {
  const at = Date.parse(item.at);
  if (item.type === "join") return { ...item, at, ...joinFields(game, record, item) };
  if (item.type !== "commitment" && item.type !== "move") return { ...item, at };
  const played = isWithheld(record, item) ? WITHHELD : record.steps[item.step - 1]?.moves[item.seat];
  if (!played) throw new InvalidTranscript(`Step ${item.step} lacks seat ${item.seat}'s move.`);
  const { move, salt } = played;
  if (item.type === "move") return { ...item, at, move, salt };
  return { ...item, at, ...(item.escrow && { opening: { move, salt: salt ?? "" } }) };
}

/** If a seat's move is missing though it did not leave, the replayed step will not match the recorded one. */
function isWithheld({ steps, teams }: UnsignedTranscript, { step, seat }: { step: number; seat: AnySeat }): boolean {
  const closed = steps[step - 1];
  return !closed || (teams !== undefined && !closed.moves[seat]);
}

function joinFields(game: TeamGame, record: UnsignedTranscript, { seat }: Extract<TimelineEntry, { type: "join" }>) {
  const seatRecord = record.seats[seat];
  if (!seatRecord) throw new InvalidTranscript(`Seat ${seat} joins but has no player.`);
  const player = seatRecord.player.id;
  const joins = (each: string) => record.timeline.some((item) => item.type === "join" && item.seat === each);
  if (!seatsIn(record.seats).every(joins)) return { player, loadout: null, salt: WITHHELD.salt };
  const loadout = game.loadoutSchema.safeParse(seatRecord.loadout);
  if (!loadout.success) throw new InvalidTranscript(`Seat ${seat}'s loadout is not one that the game allows.`);
  const salt = seatRecord.salt ?? "";
  if (loadoutCommitmentOf(record.id, seat, loadout.data, salt) !== seatRecord.loadoutCommitment) {
    throw new InvalidTranscript(`Seat ${seat}'s loadout does not match the loadout commitment.`);
  }
  return { player, loadout: loadout.data, salt };
}

function whyInvalid(match: Match, entry: Entry, record: UnsignedTranscript): string | null {
  if (match.ending) return "the match was already over.";
  if (entry.at < match.updatedAt) return "it is dated before what it follows.";
  // An abort ignores the clock: a match whose game version is gone is aborted when next read, even after a deadline.
  if (entry.type === "abort") return null;
  const due = overdue(match, entry.at);
  if (entry.type === "clock")
    return canonicalJson(due) === canonicalJson(entry) ? null : "the clock did not call for it.";
  if (due) return "it came after the deadline.";
  if (entry.type === "join") return seatState(match, entry.seat).joined ? "the seat had already joined." : null;
  if (entry.type === "resign") return whyRefused(judgeResignation(match, entry.seat));
  // The operator can abort any match, but only an organizer can name a winner.
  if (entry.type === "ruling" && entry.winner === null) return null;
  if (entry.type === "ruling" || entry.type === "grace") {
    if (match.setup.origin !== "tournament") return "only a tournament has an organizer.";
    return entry.type === "ruling" || awaitsArrival(match) ? null : "nobody was late.";
  }
  if (entry.type === "rematch") return "it is no part of a match.";
  const verdict = judge(match, entry.seat, entry, entry.at);
  const withheld = entry.type !== "input" && isWithheld(record, entry);
  // A withheld move cannot match its commitment, so that one refusal is ignored.
  const excused = withheld && typeof verdict !== "string" && verdict.code === "commitment_mismatch";
  const reason = excused ? null : whyRefused(verdict);
  if (reason || !withheld) return reason;
  return wouldClose(match, entry) ? "it closes a step whose moves are missing." : null;
}

function whyRefused(verdict: Verdict): string | null {
  if (verdict === "accept") return null;
  return verdict === "repeat" ? "it is recorded twice." : verdict.detail;
}

function wouldClose(match: Match, entry: Entry): boolean {
  // The game must never receive a withheld move, so this dry run uses a copy of the game that ignores moves.
  const ignoringMoves = { ...match, game: { ...match.game, play: (state: unknown) => state } };
  return apply(ignoringMoves, entry).closed.length > match.closed.length;
}
