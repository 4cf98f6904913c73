// `tiltyard/rules`: the rules that the server runs, for your own verifiers, loadout editors and bots.

export { type Game, isResult, type Moves, type Result, type Ruleset, type Step } from "./game/contract.ts";
export {
  ALL_SEATS,
  type AnySeat,
  type ByAnySeat,
  type BySeat,
  other,
  SEATS,
  type Seat,
  type Teams,
} from "./game/seats.ts";
export { type ArenaGame, arena, type TeamArenaGame, teamArena } from "./games/arena/index.ts";
export { type ArenaLoadout, MOST_POINTS } from "./games/arena/loadout.ts";
export type { SkillId, StateId, Way } from "./games/arena/names.ts";
export type { ArenaRules } from "./games/arena/ruleset-schema.ts";
export type { VariantId, VariantsView } from "./games/arena/variants/list.ts";
export type {
  ArenaAction,
  ArenaNotice,
  ArenaView,
  FighterView,
  Happening,
  TeamArenaView,
  TeamFighterView,
  TeamHappening,
} from "./games/arena/view-schema.ts";
export { findGame, findRuleset, GAMES } from "./games/index.ts";
export { type AnalysisOptions, analyseJoust, type JoustAnalysis } from "./games/joust/analysis/analyse.ts";
export { bracketOf } from "./games/joust/brackets.ts";
export { type JoustGame, joust } from "./games/joust/index.ts";
export { type Gear, gearScore, type Loadout, startingStats } from "./games/joust/loadout.ts";
export type { JoustRules } from "./games/joust/ruleset-schema.ts";
export { strengthOf } from "./games/joust/strength.ts";
export type { JoustView, PassView, RoundView } from "./games/joust/view-schema.ts";
export { boardOf } from "./games/tactics/board.ts";
export { CENTRE, distance, type Hex } from "./games/tactics/hex.ts";
export { type TacticsGame, tactics } from "./games/tactics/index.ts";
export { inCover, sees } from "./games/tactics/line-of-sight.ts";
export type { TacticsRules } from "./games/tactics/ruleset-schema.ts";
export { BUDGET, PRICES, priceOfSquad, priceOfUnit, type Recruit, type Squad } from "./games/tactics/squad.ts";
export type { ActionView, TacticsView, UnitView } from "./games/tactics/view-schema.ts";
export { CHARGES, COSMETICS, PATTERNS, TINCTURES, type Tincture } from "./heraldry.ts";
export { commitmentOf, diceCommitmentOf, loadoutCommitmentOf } from "./referee/commitment.ts";
export { isSigned } from "./referee/signature.ts";
export type { TeamTranscript, Transcript } from "./referee/transcript.ts";
export type { KnownGames, TeamVerification, Verification } from "./referee/verify.ts";
export { verifyTranscript, viewOf } from "./verify-transcript.ts";
