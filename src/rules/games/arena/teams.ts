// A fight with more than two fighters: whom each one faces, and what happens to those who fall.
import { type AnySeat, opponentsOf, other, type Seat, type Teams } from "../../game/index.ts";
import { STILL, squaredGap, type Vector } from "./geometry.ts";
import type { Arena, Fighter, WorkingCopy } from "./state.ts";

export interface Formation {
  teams: Teams;
  /** Where each starts, in percent of half the ruleset's `startGap`. None may be farther out than 100. */
  marks: Partial<Record<AnySeat, Vector>>;
}

const NEAREST = "target/nearest";

export function targetOf({ fighters }: Arena, seat: AnySeat): AnySeat {
  return fighters[seat].target ?? other(seat as Seat);
}

export function rivalOf(arena: Arena, seat: AnySeat): Fighter {
  return arena.fighters[targetOf(arena, seat)];
}

export function standingEnemies({ teams, fighters }: Arena, seat: AnySeat): AnySeat[] {
  return opponentsOf(teams, seat).filter((each) => fighters[each].health > 0);
}

export function targetInputs({ teams, seats }: Arena): string[] {
  return teams ? [...seats.map((seat) => `target/${seat}`), NEAREST] : [];
}

export function objectionToTarget(arena: Arena, seat: AnySeat, input: string): string | null {
  const inputs = [...standingEnemies(arena, seat).map((each) => `target/${each}`), NEAREST];
  return inputs.includes(input)
    ? null
    : `A target must be an enemy who is standing. Send one of: ${inputs.join(", ")}.`;
}

export function chooseTarget(copy: WorkingCopy, seat: AnySeat, input: string): void {
  const self = copy.fighters[seat];
  const chosen = copy.seats.find((each) => input === `target/${each}`);
  self.targetChosen = chosen && true;
  self.target = chosen ?? self.target;
  retarget(copy);
}

/** Turns each fighter who has not chosen a standing enemy to the nearest one. A tie keeps the present target. */
export function retarget(copy: WorkingCopy): void {
  const { fighters } = copy;
  for (const seat of copy.seats) {
    const self = fighters[seat];
    let best = self.target && fighters[self.target].health > 0 ? self.target : undefined;
    if (best && self.targetChosen) continue;
    const gapTo = (each: AnySeat) => squaredGap(self.position, fighters[each].position);
    for (const enemy of standingEnemies(copy, seat)) if (!best || gapTo(enemy) < gapTo(best)) best = enemy;
    self.target = best ?? self.target;
    self.targetChosen = undefined;
  }
}

/** A fighter with no health lies where they fell, while their team fights on. */
export function layDownFallen({ seats, fighters }: WorkingCopy): void {
  for (const seat of seats) {
    const fighter = fighters[seat];
    if (fighter.health > 0) continue;
    Object.assign(fighter, { action: null, states: {}, velocity: STILL, speed: 0, slideUntil: 0 });
    Object.assign(fighter, { meter: 0, streak: 0, chargeShift: 0 });
  }
}
