// `tiltyard/rules`: the code that the server runs, for verifiers, armouries and bots of your own.
export { type Game, isResult, type Moves, type Result, type Ruleset, type Step } from "./game.ts";
export { findGame, findRuleset, GAMES } from "./games.ts";
export { CHARGES, COSMETICS, PATTERNS, TINCTURES, type Tincture } from "./heraldry.ts";
export { joust } from "./joust/index.ts";
export { type Gear, gearScore, type Loadout, startingStats } from "./joust/loadout.ts";
export type { JoustRules } from "./joust/ruleset.ts";
export type { JoustView, PassView, RoundView } from "./joust/view-schema.ts";
export { bracketOf } from "./ladder/brackets.ts";
export { commitmentOf, loadoutCommitmentOf } from "./referee/commitment.ts";
export type { Transcript } from "./referee/transcript.ts";
export { viewOf } from "./referee/view.ts";
export { type BySeat, other, SEATS, type Seat } from "./seats.ts";
export { tactics } from "./tactics/index.ts";
export type { TacticsRules } from "./tactics/ruleset.ts";
export { BUDGET, PRICES, priceOfSquad, priceOfUnit, type Recruit, type Squad } from "./tactics/squad.ts";
export type { ActionView, TacticsView, UnitView } from "./tactics/view-schema.ts";
export { type Verification, verifyTranscript } from "./verify.ts";
