// Builds what a game's bot is given for a decision: its observation, its dice and its predictions.
import type { Level } from "../game/bot-levels.ts";
import type { BotContext, Observation } from "../game/bot-strategy.ts";
import type { Ruleset } from "../game/contract.ts";
import { diceFrom } from "../game/dice.ts";
import { ALL_SEATS, type AnySeat, opponentsOf, type Teams } from "../game/seats.ts";
import { isSecret, type Match, type StepRecord, seatState } from "../referee/match.ts";
import { type Habits, habitsIn } from "./habits.ts";
import { mostFrequent, predict } from "./predictor.ts";

export type TeamObservation = Observation<Ruleset, unknown, unknown, AnySeat>;

/** A bot in a match. It must never leave the server, since the seed predicts all of its dice. */
export interface Bot {
  seat: AnySeat;
  level: Level;
  seed: string;
  /** The opponent's earlier matches, oldest first. */
  memory: Habits[];
}

/** How often each level acts on a read, which is a prediction of the opponent's next move. */
const CHANCE_TO_ACT_ON_READ: Record<Level, number> = { novice: 0, nash: 0, reader: 0.6, boss: 0.8 };

/** The opponent whose habits a bot learns. With teams, that is the first. */
export function studiedSeat(teams: Teams | undefined, bot: AnySeat): AnySeat {
  return opponentsOf(teams, bot)[0] as AnySeat;
}

/** Predicts the opponent's next move of one kind, from their moves in this match and in the bot's memory. */
export function predictMove({ seat, level, memory }: Bot, kind: string, match: Match): string | null {
  const inThisMatch = habitsIn(match, studiedSeat(match.setup.teams, seat))[kind] ?? [];
  return level === "reader"
    ? mostFrequent(inThisMatch)
    : predict([...memory.map((each) => each[kind] ?? []), inThisMatch]).next;
}

/** The same `decision` always gets the same dice. */
export function botContextOf({ level, seed }: Bot, decision: string, predictKind: BotContext["read"]): BotContext {
  const dice = diceFrom(`${seed}|dice|${decision}`);
  const actsOnRead = dice() < CHANCE_TO_ACT_ON_READ[level];
  return { level, dice, read: (kind) => (actsOnRead ? predictKind(kind) : null) };
}

/** A closed step, with the moves that this seat knows. */
export function pastStepOf(match: Match, step: StepRecord, seat: AnySeat): TeamObservation["past"][number] {
  const { name, hands } = step;
  const known = isSecret(match, step) ? [seat] : ALL_SEATS;
  return { name, moves: Object.fromEntries(known.flatMap((each) => (hands[each] ? [[each, hands[each].move]] : []))) };
}

export function observationOf(
  match: Match,
  { name, kind, seats }: StepRecord,
  seat: AnySeat,
  state: unknown,
): TeamObservation {
  return {
    rules: match.setup.ruleset,
    seat,
    loadout: seatState(match, seat).joined?.loadout,
    view: match.game.view(state, seat, false),
    step: { name, kind, seats },
    past: match.closed.map((step) => pastStepOf(match, step, seat)),
  };
}
