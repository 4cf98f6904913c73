import { pastStepOf, type TeamObservation } from "../../bots/context.ts";
import type { Match, StepRecord } from "../../referee/match.ts";
import type { Level } from "../bot-levels.ts";
import type { BotChoice, BotContext } from "../bot-strategy.ts";
import { diceFrom } from "../dice.ts";
import type { AnySeat } from "../seats.ts";
import { runAllSlices, type Sliced } from "../slices.ts";
import type { CheckContext } from "./context.ts";
import { Problem, quote } from "./error.ts";
import { pick } from "./probes.ts";
import { checkBotChoice } from "./returned-values.ts";

/** A bot's thinking cannot be measured in values copied, so each choice is charged this much. */
const COST_OF_A_CHOICE = 300;

/** Cached, because a match that never ends would otherwise rebuild thousands of these at every step. */
const pastSteps = new WeakMap<StepRecord, TeamObservation["past"][number]>();

function pastStep(match: Match, step: StepRecord, seat: AnySeat): TeamObservation["past"][number] {
  const past = pastSteps.get(step) ?? pastStepOf(match, step, seat);
  if (!step.secret) pastSteps.set(step, past);
  return past;
}

export function observe(match: Match, state: unknown, seat: AnySeat): TeamObservation {
  const { name, kind, seats } = match.step as StepRecord;
  return {
    rules: match.setup.ruleset,
    seat,
    loadout: match.seats[seat]?.joined?.loadout,
    view: match.game.view(state, seat, false),
    step: { name, kind, seats },
    past: match.closed.map((step) => pastStep(match, step, seat)),
  };
}

/** The levels that act on predictions get a random one half of the time, so that both paths are tried. */
function botContext({ game }: CheckContext, level: Level, seed: string): BotContext {
  function read(kind: string): string | null {
    const dice = diceFrom(`${seed}|read|${kind}`);
    const habits = game.bots.habits[kind] ?? [];
    return (level === "reader" || level === "boss") && habits.length > 0 && dice() < 0.5 ? pick(dice, habits) : null;
  }
  return { level, dice: diceFrom(seed), read };
}

/** Asks a bot for its move, and checks that it is legal. Null if the bot sends nothing in a live step. */
export function botMove(
  context: CheckContext,
  match: Match,
  state: unknown,
  seat: AnySeat,
  level: Level,
): string | null {
  const { game, monitor } = context;
  const { bots } = game;
  const live = match.step?.kind === "live";
  if (live && !bots.react) return null;
  const observation = observe(match, state, seat);
  const contextFor = (decision: string) =>
    botContext(context, level, `${match.setup.id}|${match.step?.number}|${seat}|${decision}`);
  const method = live ? "bots.react" : "bots.choose";
  const choice = monitor.call(method, { observation }, () =>
    live ? bots.react?.(observation, contextFor) : bots.choose(observation, contextFor("")),
  );
  monitor.cost += COST_OF_A_CHOICE;
  if (live && !choice) return null;
  checkBotChoice(method, choice);
  if (!live && bots.chooseInSlices) {
    const sliced = monitor.call("bots.chooseInSlices", { observation }, () =>
      runAllSlices(bots.chooseInSlices?.(observation, contextFor("")) as Sliced<BotChoice>),
    );
    checkBotChoice("bots.chooseInSlices", sliced);
    if (sliced.move !== choice.move)
      throw new Problem(
        `bots.chooseInSlices chose ${quote(sliced.move)} where bots.choose chose ${quote(choice.move)}. They must agree.`,
      );
  }
  const objection = game.objection(state, seat, choice.move);
  if (objection === null) return choice.move;
  throw new Problem(
    `The ${level} bot chose the illegal move ${quote(choice.move)} for seat ${seat}. objection says: ${objection}`,
  );
}
