import type { Game, Ruleset } from "../contract.ts";
import { problemsInDefinition } from "../definition-checks.ts";
import { diceFrom } from "../dice.ts";
import { byAnySeat, mapSeats, seatsIn } from "../seats.ts";
import { CallMonitor, Impurity } from "./call-monitor.ts";
import { type CheckContext, KnownMoves } from "./context.ts";
import { GameCheckError, Problem } from "./error.ts";
import { noMoveFound } from "./legal-moves.ts";
import { monitoredGame } from "./monitored-game.ts";
import { type AnyCheckOptions, type CheckOptions, checkOptions } from "./options.ts";
import { pairsOfPlayers } from "./players.ts";
import { pick } from "./probes.ts";
import { checkedLoadouts, checkRulesets } from "./rulesets-and-loadouts.ts";
import { TrialMatch, type TrialSetup } from "./trial-match.ts";

const MAX_DEFAULT_ROUNDS = 20;
/** Without `options.rounds`, no new round starts after this much work, in values copied. */
const DEFAULT_BUDGET = 100_000;

/**
 * Plays seeded matches of each ruleset, between random players, fixed-choice players and the game's bots.
 * Rejects with a `GameCheckError` that says how the game breaks its contract, and how to reproduce that.
 *
 *     test("my game keeps the contract", () => checkGame(myGame));
 */
export async function checkGame<Rules extends Ruleset, Loadout, State, View>(
  game: Game<Rules, Loadout, State, View>,
  options: CheckOptions<NoInfer<Rules>, NoInfer<Loadout>, NoInfer<View>> = {},
): Promise<void> {
  check(game, options as AnyCheckOptions);
}

function check(game: Game, options: AnyCheckOptions): void {
  checkOptions(options);
  const problems = problemsInDefinition(game);
  if (problems.length > 0) throw new GameCheckError(problems.join("\n"));
  const { seed = 1 } = options;
  const dice = diceFrom(`check|${seed}`);
  const monitor = new CallMonitor(dice);
  const context: CheckContext = {
    game: monitoredGame(game, monitor),
    monitor,
    dice,
    seed,
    suggestedMoves: options.moves,
    knownMoves: new KnownMoves(),
    unlistedLiveSteps: new Map(),
  };
  try {
    monitor.watch(() => playRounds(context, options));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const { message, reproduction = monitor.locate()(), cause } = rootCause(error, monitor);
    throw new GameCheckError(`${game.id}: ${message}`, reproduction, cause === undefined ? {} : { cause });
  }
}

function playTrial(context: CheckContext, setup: TrialSetup): number {
  const match = new TrialMatch(context, setup);
  context.monitor.locate = () => match.position();
  const entries = match.play();
  context.monitor.repeatRecentCalls();
  return entries;
}

function playRounds(context: CheckContext, { rounds, loadouts: extraLoadouts = [] }: AnyCheckOptions): void {
  const { game, monitor, dice, seed } = context;
  checkRulesets(context);
  const allLoadouts = checkedLoadouts(context, extraLoadouts);
  monitor.repeatRecentCalls();
  const isWanted = (round: number) =>
    rounds ? round < rounds : round === 0 || (round < MAX_DEFAULT_ROUNDS && monitor.cost < DEFAULT_BUDGET);
  for (let round = 0; isWanted(round); round++) {
    for (const { rules } of game.rulesets) {
      const teams = game.teams?.(rules) ?? undefined;
      const trials = pairsOfPlayers(dice, game.bots.levels, round).map((pair, index) => {
        const players = byAnySeat(teams, (seat) => pair[seat === "a" || seat === "c" ? "a" : "b"]);
        // A bot may be slow to solve a new pair of loadouts, so its first match uses the example.
        const usesExample = round === 0 && (index === 0 || typeof players.b !== "string");
        const loadouts = mapSeats(players, () => (usesExample ? allLoadouts[0] : pick(dice, allLoadouts)));
        const thorough = round === 0 && index === 0 && rules === game.rulesets[0].rules;
        const setup = { id: `${seed}|${round}|${rules.id}|${index}`, rules, loadouts, players, teams, thorough };
        return { setup, entries: playTrial(context, setup) };
      });
      const { setup, entries } = trials[0] as (typeof trials)[number];
      for (const [index, seat] of (teams ? seatsIn(setup.players) : []).entries()) {
        // In turn, each seat leaves in the first step.
        const afterEntries = index === round % 4 ? 0 : Math.floor(dice() * entries);
        playTrial(context, { ...setup, id: `${setup.id}|${seat}`, thorough: false, leaver: { seat, afterEntries } });
      }
    }
  }
  monitor.repeatKeptCalls();
  monitor.locate = () => () => undefined;
  for (const [step, hadInput] of context.unlistedLiveSteps) if (!hadInput) throw noMoveFound(step);
}

/**
 * An impure method often shows up as another problem, such as an illegal move. Returns the impurity if there is one.
 */
function rootCause(problem: Problem, monitor: CallMonitor): Problem {
  if (problem instanceof Impurity) return problem;
  try {
    monitor.repeatRecentCalls();
    monitor.repeatKeptCalls();
    return problem;
  } catch (impurity) {
    if (impurity instanceof Impurity) return impurity;
    throw impurity;
  }
}
