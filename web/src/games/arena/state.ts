import type { MatchView, RulesetGuide } from "tiltyard/client";
import type { ArenaView, FighterView } from "tiltyard/rules";
import { useAnimatedValue } from "../../hooks/animation.ts";
import type { PlayfieldProps } from "../contract.ts";

export type Guide = RulesetGuide<"arena">;
export type Point = FighterView["position"];

export const TICKS_PER_SECOND = 20;
export const READY = "ready";

/** Only for a match that has started. Time stops when a match ends, so whatever was under way is dropped here. */
export function stateOf(view: MatchView<"arena">): ArenaView {
  const state = view.state as ArenaView;
  if (view.step) return state;
  const atRest = (fighter: FighterView) => ({ ...fighter, action: null, states: {}, streak: 0, tier: null });
  return { ...state, escalation: 0, fighters: { a: atRest(state.fighters.a), b: atRest(state.fighters.b) } };
}

/** The current game time. With "whole" the component re-renders once a tick, and with "fine" on every frame. */
export function useTick(state: ArenaView, tick: PlayfieldProps["tick"], precision: "whole" | "fine"): number {
  return useAnimatedValue(() => {
    const now = Math.max(state.tick, tick?.() ?? 0);
    return precision === "whole" ? Math.floor(now) : now;
  });
}

/** Predicts a fighter at a tick between this view and the next. */
export function fighterAt(state: ArenaView, fighter: FighterView, t: number): FighterView {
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

/** For seat b the floor is rotated by 180 degrees, so that a player always starts on the left. */
export function orientedFor({ you }: MatchView<"arena">, { x, y }: Point): Point {
  return you === "b" ? { x: -x, y: -y } : { x, y };
}

export function gapBetween(one: FighterView, another: FighterView): number {
  return Math.hypot(one.position.x - another.position.x, one.position.y - another.position.y);
}

export function progressOf({ from, until }: NonNullable<FighterView["action"]>, t: number): number {
  return until === null ? 1 : Math.min(1, (t - from) / (until - from));
}

export function isCharging({ action }: FighterView): boolean {
  return action?.phase === "charging" || action?.phase === "charged";
}

/** Converts hundredths to units, rounded to one decimal place. */
export function fromHundredths(hundredths: number): number {
  return Math.round(hundredths / 10) / 10;
}

export function seconds(ticks: number): string {
  return `${ticks / TICKS_PER_SECOND} s`;
}
