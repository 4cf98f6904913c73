import { diceFrom } from "../dice.ts";
import { apply } from "../referee/apply.ts";
import { commitmentOf, sha256Hex } from "../referee/commitment.ts";
import { type Entry, type Match, type StepRecord, todoOf } from "../referee/match.ts";
import { other, SEATS, type Seat } from "../seats.ts";
import { type Habits, habitsIn } from "./habits.ts";
import type { Level } from "./levels.ts";
import type { Choice, Wits } from "./mind.ts";
import { mostFrequent, predict } from "./predictor.ts";

/** A bot in its seat. It must never leave the server: whoever has the seed knows every throw. */
export interface Bot {
  seat: Seat;
  level: Level;
  seed: string;
  /** The opponent's earlier matches, oldest first. */
  memory: Habits[];
}

export interface Read {
  step: number;
  expected: string;
}

/** How often a level acts on a read when it has one. */
const NERVE: Record<Level, number> = { novice: 0, nash: 0, reader: 0.6, boss: 0.8 };

function witsOf(match: Match, { seat, level, seed, memory }: Bot): Wits {
  const dice = diceFrom(`${seed}|dice|${match.step?.number}`);
  const bold = dice() < NERVE[level];
  const read = (kind: string) => {
    if (!bold) return null;
    const today = habitsIn(match, other(seat))[kind] ?? [];
    return level === "reader" ? mostFrequent(today) : predict([...memory.map((each) => each[kind] ?? []), today]).next;
  };
  return { level, dice, read };
}

function choose(match: Match, { name, kind, seats }: StepRecord, bot: Bot): Choice {
  const { game, setup, state, closed } = match;
  const past = closed.map(({ name, hands }) => ({
    name,
    moves: Object.fromEntries(SEATS.flatMap((seat) => (hands[seat] ? [[seat, hands[seat].move]] : []))),
  }));
  const { seat } = bot;
  const loadout = match.seats[seat].joined?.loadout;
  const sight = {
    rules: setup.ruleset,
    seat,
    loadout,
    view: game.view(state, seat, false),
    step: { name, kind, seats },
    past,
  };
  return game.bots.choose(sight, witsOf(match, bot));
}

/** The match once the bot has done all that it can, so that its commitment is there as soon as a step is. */
export function withBot(match: Match, bot: Bot | undefined): Match {
  const entry = bot && botEntry(match, bot, match.log.at(-1)?.at ?? 0);
  return entry ? withBot(apply(match, entry), bot) : match;
}

export function botEntry(match: Match, bot: Bot, at: number): Entry | null {
  const { seat, seed } = bot;
  const todo = todoOf(match, seat);
  if (!match.step || !todo || todo === "input") return null;
  const step = match.step.number;
  const salt = sha256Hex(`${seed}|salt|${step}`).slice(0, 32);
  if (todo === "reveal") {
    // As it was noted, since a later release might choose otherwise.
    const move = choicesIn(match, seat).get(step)?.move ?? "";
    return { type: "move", at, seat, step, move, salt };
  }
  const choice = choose(match, match.step, bot);
  if (todo === "move") return { type: "move", at, seat, step, move: choice.move, ...(choice.expected && { choice }) };
  const commitment = commitmentOf(match.setup.id, step, seat, { move: choice.move, salt });
  return { type: "commitment", at, seat, step, commitment, choice };
}

function choicesIn({ log }: Match, seat: Seat): Map<number, Choice> {
  return new Map(
    log.flatMap((entry) =>
      "choice" in entry && entry.choice && entry.seat === seat ? [[entry.step, entry.choice]] : [],
    ),
  );
}

/** Of closed steps only: a read in an open one would give the bot's move away. */
export function readsIn(match: Match, seat: Seat): Read[] {
  return [...choicesIn(match, seat)].flatMap(([step, { expected }]) =>
    expected !== undefined && step <= match.closed.length ? [{ step, expected }] : [],
  );
}
