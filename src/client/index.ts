// `tiltyard/client`, for browsers, React Native and Node. It needs only fetch and crypto.getRandomValues.
export type { Page } from "../api/common.ts";
export type { ClientFrame, ServerFrame } from "../api/frames.ts";
export type { GameState, Loadout, LoadoutInput, RulesetGuide } from "../api/games.ts";
export type { CreateMatch, MatchSummary, MatchView, PastMatch } from "../api/matches.ts";
export type { Me } from "../api/me.ts";
export type { Card, Cosmetics, Profile } from "../api/players.ts";
export type { Problem } from "../api/problems.ts";
export { commitmentOf } from "../rules/referee/commitment.ts";
export type { Transcript } from "../rules/referee/transcript.ts";
export type { StepView } from "../rules/referee/view.ts";
export type { Seat } from "../rules/seats.ts";
export { type ErrorCode, TiltyardError } from "./errors.ts";
export { Match, type Waiting } from "./match.ts";
export type { ClientOptions } from "./session.ts";
export { memoryStore, type Store } from "./store.ts";
export { type Paging, Tiltyard } from "./tiltyard.ts";
