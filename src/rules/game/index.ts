// `tiltyard/game`: everything that a game may import from Tiltyard. The built-in games use nothing else.
export { LEVELS, type Level } from "./bot-levels.ts";
export type { BotChoice, BotContext, BotStrategy, Observation } from "./bot-strategy.ts";
export { checkGame } from "./check/check-game.ts";
export { GameCheckError, type Reproduction, type Turn } from "./check/error.ts";
export type { CheckOptions } from "./check/options.ts";
export {
  type BuiltIn,
  type BuiltIns,
  type Game,
  type GameEvent,
  type GearRules,
  type HostedGame,
  type ItemRules,
  isResult,
  type LiveClock,
  type Moves,
  objectionUnlessListed,
  type Result,
  type Ruleset,
  type Step,
  type TeamGame,
} from "./contract.ts";
export { defineGame, defineTeamGame, type GameDefinition } from "./define-game.ts";
export { type Dice, diceFrom, draw, NO_DICE, type Roll } from "./dice.ts";
export { capitalized, namesOf, titleCase as titled } from "./display-names.ts";
export { MatrixGame, solveMatrix } from "./matrix-game.ts";
export { withChanges } from "./ruleset-changes.ts";
export { intBetween, orNull, rulesetIdSchema, tableSchema } from "./schemas.ts";
export {
  ALL_SEATS,
  type AnySeat,
  anySeatSchema,
  atSeat,
  type ByAnySeat,
  type BySeat,
  byAnySeat,
  byAnySeatSchema,
  bySeat,
  bySeatSchema,
  leader,
  mapSeats,
  opponentsOf,
  other,
  SEATS,
  type Seat,
  seatSchema,
  seatsIn,
  type Teams,
  type TwoSeats,
  teamOf,
  type Viewer,
} from "./seats.ts";
export { runAllSlices, type Sliced } from "./slices.ts";
export { chooseFromSolution, type SolvedStep, solvedStepOf } from "./solved-step.ts";
