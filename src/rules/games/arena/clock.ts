// Moves the fight forward in time, and finds the next tick at which something happens.
import { SEATS } from "../../game/index.ts";
import { finishIfDue, landBlows } from "./blows.ts";
import { isOver } from "./flow.ts";
import { accrued, staminaRate } from "./formulas.ts";
import { plus, squaredGap } from "./geometry.ts";
import { steer } from "./movement.ts";
import { TICKS_PER_SECOND } from "./names.ts";
import { endPhase, provokeIfDue, raiseIfDue, releaseIfDue } from "./skill-phases.ts";
import { type Arena, type Fighter, isStill, type WorkingCopy, workingCopyOf } from "./state.ts";

/** How far ahead a walker's path is simulated. The referee's heartbeat comes sooner, so this limit adds no events. */
const HORIZON_TICKS = 2 * TICKS_PER_SECOND;

/** The next tick at which a phase, a state, a cooldown, a slide or the fight ends. */
function nextTimer({ rules, tick, fighters }: Arena): number {
  let soonest = rules.fightTicks;
  for (const seat of SEATS) {
    const { action, slideUntil, states, cooldowns } = fighters[seat];
    for (const until of [action?.until ?? 0, slideUntil, ...Object.values(states), ...Object.values(cooldowns)]) {
      if (until > tick && until < soonest) soonest = until;
    }
  }
  return soonest;
}

function stepOneTick(copy: WorkingCopy): void {
  const { rules, fighters } = copy;
  const tick = ++copy.tick;
  for (const seat of SEATS) {
    const fighter = fighters[seat];
    if (!isStill(fighter)) fighter.position = plus(fighter.position, fighter.velocity);
    fighter.stamina = Math.min(rules.stamina.full, fighter.stamina + accrued(staminaRate(rules, fighter), tick));
    fighter.meter = Math.max(0, fighter.meter - accrued(rules.meter.decayRate, tick));
  }
}

function dropEnded(ends: Partial<Record<string, number>>, tick: number): void {
  for (const id in ends) if (ends[id] === tick) delete ends[id];
}

function expire({ rules, tick }: WorkingCopy, fighter: Fighter): void {
  const { states, cooldowns } = fighter;
  if (states["knocked-down"] === tick) states.steady = tick + rules.control.steadyTicks;
  if (states.advantage === tick || states.disadvantage === tick) fighter.chargeShift = 0;
  dropEnded(states, tick);
  dropEnded(cooldowns, tick);
}

/** Each stage runs for both fighters before the next stage, so that neither seat has an advantage. */
function resolve(copy: WorkingCopy): void {
  for (const seat of SEATS) {
    expire(copy, copy.fighters[seat]);
    endPhase(copy, seat);
    raiseIfDue(copy, seat);
  }
  landBlows(copy);
  for (const stage of [finishIfDue, provokeIfDue, releaseIfDue]) for (const seat of SEATS) stage(copy, seat);
}

/**
 * Runs one tick at a time, so the result does not depend on how time is split into calls. Stops when the fight ends.
 */
export function advance(arena: Arena, tick: number): Arena {
  if (tick <= arena.tick || isOver(arena)) return arena;
  const copy = workingCopyOf(arena);
  let timer = nextTimer(copy);
  while (copy.tick < tick && !isOver(copy)) {
    stepOneTick(copy);
    if (copy.tick === timer) {
      resolve(copy);
      timer = nextTimer(copy);
    }
    for (const seat of SEATS) steer(copy, seat);
  }
  return copy;
}

function hasTurned(before: Fighter, after: Fighter): boolean {
  return squaredGap(before.velocity, after.velocity) > 0 || squaredGap(before.facing, after.facing) > 0;
}

/** The next timer or, if sooner, the next tick at which a fighter turns or stops. */
export function nextEventTick(arena: Arena): number {
  const timer = Math.max(nextTimer(arena), arena.tick + 1);
  const { a, b } = arena.fighters;
  if (!a.walk && !b.walk && isStill(a) && isStill(b)) return timer;
  const last = Math.min(timer, arena.tick + HORIZON_TICKS);
  const copy = workingCopyOf(arena);
  while (copy.tick + 1 < last) {
    stepOneTick(copy);
    for (const seat of SEATS) steer(copy, seat);
    if (hasTurned(a, copy.fighters.a) || hasTurned(b, copy.fighters.b)) return copy.tick;
  }
  return last;
}
