import { limitsOf } from "../../referee/limits.ts";
import type { Match, StepRecord } from "../../referee/match.ts";
import type { Level } from "../bot-levels.ts";
import type { Dice } from "../dice.ts";
import type { AnySeat, BySeat } from "../seats.ts";
import { botMove } from "./bot-moves.ts";
import type { CheckContext } from "./context.ts";
import { Problem } from "./error.ts";
import { acceptedProbes, checkListedMoves, noMoveFound, unlistedMoves } from "./legal-moves.ts";
import { pick } from "./probes.ts";

/** A silent player moves at random in a step that has no silence, where it would otherwise lose on time. */
export type Player = "random" | "always first" | "always last" | "always silent" | { bot: Level };

/** How often a random player sends a misspelling that `objection` accepts, where `legal` returns null. */
const PROBE_CHANCE = 0.2;
const LONGEST_RANDOM_PAUSE_MS = 2000;
const BOT_PAUSE_MS = 100;

/** The players who always make the same choice. */
const STUBBORN = ["always first", "always last", "always silent"] as const;

/**
 * The players of each match in a round. A large game gets only the first round, so that one covers every kind of
 * player.
 */
export function pairsOfPlayers(dice: Dice, levels: readonly Level[], round: number): BySeat<Player>[] {
  const bots = levels.map((bot): Player => ({ bot }));
  const random = { a: "random", b: "random" } as const;
  if (round === 0) {
    const botPairs = bots.flatMap((a, i) => (i % 2 === 0 ? [{ a, b: bots[i + 1] ?? a }] : []));
    return [random, ...STUBBORN.map((player) => ({ a: player, b: player })), ...botPairs];
  }
  const pair = (one: Player, another: Player) => (round % 2 === 0 ? { a: one, b: another } : { a: another, b: one });
  return [
    random,
    random,
    pair("random", pick(dice, STUBBORN)),
    pair(pick(dice, STUBBORN), pick(dice, STUBBORN)),
    ...bots.map((bot) => pair(bot, "random")),
  ];
}

export function playerName(player: Player): string {
  return typeof player === "string" ? player : `the ${player.bot} bot`;
}

/** How long a player waits between inputs in a live step. The stubborn ones send as many as the referee allows. */
export function pauseMs({ dice }: CheckContext, { setup }: Match, player: Player): number {
  const shortest = Math.ceil(1000 / limitsOf(setup).inputsPerSecond);
  if (player === "always silent") return Number.POSITIVE_INFINITY;
  if (player === "random") return shortest + Math.floor(dice() ** 2 * LONGEST_RANDOM_PAUSE_MS);
  return typeof player === "string" ? shortest : BOT_PAUSE_MS;
}

/** A legal move for a seat that is asked, or null if the player sends nothing. */
export function chooseMove(
  context: CheckContext,
  match: Match,
  state: unknown,
  seat: AnySeat,
  player: Player,
): string | null {
  const { game, dice, unlistedLiveSteps } = context;
  const { name, kind, silence } = match.step as StepRecord;
  if (typeof player !== "string") return botMove(context, match, state, seat, player.bot);
  if (player === "always silent" && silence !== undefined) return null;

  const legal = game.legal(state, seat);
  const moves = legal ?? unlistedMoves(context, match, state, seat);
  if (kind === "live" && !legal) unlistedLiveSteps.set(name, unlistedLiveSteps.get(name) || moves.length > 0);
  if (moves.length === 0) {
    // In a live step, a seat may have nothing to do for a while.
    if (kind === "live") return null;
    throw legal ? new Problem(`The step "${name}" asks seat ${seat}, which has no legal move.`) : noMoveFound(name);
  }
  if (!legal && player === "random" && dice() < PROBE_CHANCE) {
    return pick(dice, [...moves, ...acceptedProbes(context, state, seat, moves)]);
  }
  const index = player === "always first" ? 0 : player === "always last" ? -1 : Math.floor(dice() * moves.length);
  const move = moves.at(index) as string;
  if (legal) checkListedMoves(context, state, seat, [move]);
  return move;
}
