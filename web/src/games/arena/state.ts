import type { AnySeat, RulesetGuide } from "tiltyard/client";
import type { ArenaAction, TeamArenaView, TeamFighterView } from "tiltyard/rules";
import type { MatchView } from "../../api-types.ts";
import { useAnimatedValue } from "../../hooks/animation.ts";
import type { PlayfieldProps } from "../contract.ts";

export type Guide = RulesetGuide<"arena">;
export type Point = TeamFighterView["position"];

export const TICKS_PER_SECOND = 20;
export const READY = "ready";

/** Only for a match that has started. Time stops when a match ends, so whatever was under way is dropped here. */
export function stateOf(view: MatchView<"arena">): TeamArenaView {
  const state = view.state as TeamArenaView;
  if (view.step) return state;
  const atRest = (fighter: TeamFighterView) => ({ ...fighter, action: null, states: {}, streak: 0, tier: null });
  const fighters = Object.fromEntries(Object.entries(state.fighters).map(([seat, each]) => [seat, atRest(each)]));
  return { ...state, escalation: 0, fighters: fighters as TeamArenaView["fighters"] };
}

/** Only for a seat that the match has. */
export function fighterIn({ fighters }: TeamArenaView, seat: AnySeat): TeamFighterView {
  return fighters[seat] as TeamFighterView;
}

/** The seat that this one's fighter turns to. */
export function targetOf(state: TeamArenaView, seat: AnySeat): AnySeat {
  return fighterIn(state, seat).target ?? (seat === "a" ? "b" : "a");
}

/** The current game time. With "whole" the component re-renders once a tick, and with "fine" on every frame. */
export function useTick(state: TeamArenaView, tick: PlayfieldProps["tick"], precision: "whole" | "fine"): number {
  return useAnimatedValue(() => {
    const now = Math.max(state.tick, (state.tickOffset ?? 0) + (tick?.() ?? 0));
    return precision === "whole" ? Math.floor(now) : now;
  });
}

/** Predicts a fighter at a tick between this view and the next. */
export function fighterAt(state: TeamArenaView, seat: AnySeat, t: number): TeamFighterView {
  const fighter = fighterIn(state, seat);
  const { position, velocity, stamina, staminaRate, meter } = fighter;
  const accrued = (rate: number) =>
    Math.floor((rate * t) / TICKS_PER_SECOND) - Math.floor((rate * state.tick) / TICKS_PER_SECOND);
  const unexpired = (ends: Record<string, number>) =>
    Object.fromEntries(Object.entries(ends).filter(([, until]) => until > t));
  return {
    ...fighter,
    states: unexpired(fighter.states),
    cooldowns: unexpired(fighter.cooldowns),
    position: { x: position.x + velocity.x * (t - state.tick), y: position.y + velocity.y * (t - state.tick) },
    stamina: Math.min(state.fullStamina, stamina + accrued(staminaRate)),
    meter: Math.max(0, meter - accrued(state.meterDecayRate)),
  };
}

/** For the side of seat b the floor is rotated by 180 degrees, so that a player always starts on the left. */
export function orientedFor({ you, teams }: MatchView<"arena">, { x, y }: Point): Point {
  const startsEast = you !== null && !(teams?.[0] ?? ["a"]).includes(you);
  return startsEast ? { x: -x, y: -y } : { x, y };
}

export function gapBetween(one: TeamFighterView, another: TeamFighterView): number {
  return Math.hypot(one.position.x - another.position.x, one.position.y - another.position.y);
}

export function progressOf({ from, until }: Pick<ArenaAction, "from" | "until">, t: number): number {
  return until === null ? 1 : Math.min(1, (t - from) / (until - from));
}

export function isCharging({ action }: TeamFighterView): boolean {
  return action?.phase === "charging" || action?.phase === "charged";
}

/** Converts hundredths to units, rounded to one decimal place. */
export function fromHundredths(hundredths: number): number {
  return Math.round(hundredths / 10) / 10;
}

export function seconds(ticks: number): string {
  return `${ticks / TICKS_PER_SECOND} s`;
}

/** Whole seconds from `t` to a later tick. */
export function secondsUntil(until: number, t: number): number {
  return Math.max(0, Math.ceil((until - t) / TICKS_PER_SECOND));
}
