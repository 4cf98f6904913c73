import { actingSeats, type Match, type StepRecord } from "../../referee/match.ts";
import type { AnySeat } from "../seats.ts";
import { botMove, observe } from "./bot-moves.ts";
import type { CheckContext } from "./context.ts";
import { Problem, quote } from "./error.ts";
import { probesFrom, sample } from "./probes.ts";
import { checkMoveText } from "./returned-values.ts";

/** How many of the listed moves, and how many of the moves from other positions, are tried in one position. */
const MOVES_TRIED = 64;

/** Throws unless `objection` accepts each of these moves, which `legal` has listed. */
export function checkListedMoves({ game }: CheckContext, state: unknown, seat: AnySeat, moves: string[]): void {
  const objections = game.objections(state, seat, moves);
  const refused = moves.find((move) => objections[move] !== null);
  if (refused === undefined) return;
  throw new Problem(
    `legal and objection disagree: legal lists ${quote(refused)} for seat ${seat}, but objection says: ${objections[refused]}`,
  );
}

/** Checks that `legal` and `objection` agree for each seat that is asked. */
export function checkAgreement(context: CheckContext, state: unknown, step: StepRecord): void {
  const { game, dice, knownMoves } = context;
  const lists = actingSeats(step).map((seat) => ({ seat, legal: game.legal(state, seat) }));
  for (const { legal } of lists) knownMoves.add(legal ?? []);
  for (const { seat, legal } of lists) {
    if (legal) checkListedMoves(context, state, seat, sample(dice, legal, MOVES_TRIED));
    const known = sample(dice, knownMoves.list, MOVES_TRIED);
    const listed = new Set(legal);
    const probes = new Set([...known, ...probesFrom(dice, legal?.length ? legal : known)]);
    const unlisted = [...probes].filter((move) => !listed.has(move));
    // Without a list there is nothing to compare, but objection must still not throw.
    const [accepted] = acceptedAmong(context, state, seat, unlisted);
    if (legal && accepted !== undefined) {
      throw new Problem(
        `legal and objection disagree: objection accepts ${quote(accepted)} from seat ${seat}, but legal does not list it.`,
      );
    }
  }
}

/** Checks that the step's default move, its `silence`, is legal for each seat that is asked. */
export function checkSilence({ game }: CheckContext, state: unknown, { name, kind, seats, silence }: StepRecord): void {
  if (silence === undefined || kind === "live") return;
  for (const seat of seats) {
    const objection = game.objection(state, seat, silence);
    if (objection === null) continue;
    throw new Problem(
      `The silence of the step "${name}", ${quote(silence)}, is illegal for seat ${seat}. objection says: ${objection}`,
    );
  }
}

function acceptedAmong({ game }: CheckContext, state: unknown, seat: AnySeat, moves: readonly string[]): string[] {
  const objections = game.objections(state, seat, moves);
  return moves.filter((move) => objections[move] === null);
}

function suggestions(
  { suggestedMoves = [], dice }: CheckContext,
  match: Match,
  state: unknown,
  seat: AnySeat,
): string[] {
  const moves =
    typeof suggestedMoves === "function" ? suggestedMoves(observe(match, state, seat), dice) : suggestedMoves;
  if (!Array.isArray(moves)) throw new TypeError("options.moves must return an array of moves.");
  for (const move of moves) checkMoveText("A move from options.moves", move);
  return moves;
}

/** Legal moves for a position where `legal` returns null: from the options, or else a bot, and the step's silence. */
export function unlistedMoves(context: CheckContext, match: Match, state: unknown, seat: AnySeat): string[] {
  const { kind, silence } = match.step as StepRecord;
  const found = acceptedAmong(context, state, seat, suggestions(context, match, state, seat));
  const [level] = context.game.bots.levels;
  const fromBot = found.length === 0 && level ? botMove(context, match, state, seat, level) : null;
  if (fromBot !== null) found.push(fromBot);
  if (silence !== undefined && kind !== "live") found.push(silence);
  context.knownMoves.add(found);
  return found;
}

/** Misspellings and junk that `objection` accepts. Where there is no list they count as legal, so `play` must cope. */
export function acceptedProbes(context: CheckContext, state: unknown, seat: AnySeat, legal: string[]): string[] {
  return acceptedAmong(context, state, seat, probesFrom(context.dice, legal));
}

export function noMoveFound(step: string): Problem {
  return new Problem(
    `checkGame found no move to play in the step "${step}": legal returns null, and no legal move came from ` +
      "options.moves, a bot or the step's silence. Pass some, as in checkGame(game, { moves: [...] }).",
  );
}
