// Moves the fight forward in time, and finds the next tick at which something happens.
import { finishIfDue, landBlows } from "./blows.ts";
import { isOver, pausedBy } from "./flow.ts";
import { accrued, staminaRate } from "./formulas.ts";
import { plus, squaredGap } from "./geometry.ts";
import { steer } from "./movement.ts";
import { TICKS_PER_SECOND } from "./names.ts";
import { endPhase, provokeIfDue, raiseIfDue, releaseIfDue } from "./skill-phases.ts";
import { type Arena, type Fighter, isStill, type WorkingCopy, workingCopyOf } from "./state.ts";
import { layDownFallen, retarget } from "./teams.ts";

/** How far ahead a walker's path is simulated. The referee's heartbeat comes sooner, so this limit adds no events. */
const HORIZON_TICKS = 2 * TICKS_PER_SECOND;

/** The next tick at which a phase, a state, a cooldown, a slide, a variant's timer or the fight ends. */
function nextTimer({ rules, seats, tick, fighters, variants }: Arena): number {
  let soonest = rules.fightTicks;
  for (const seat of seats) {
    const { action, slideUntil, states, cooldowns } = fighters[seat];
    for (const until of [action?.until ?? 0, slideUntil, ...Object.values(states), ...Object.values(cooldowns)]) {
      if (until > tick && until < soonest) soonest = until;
    }
  }
  for (const { hooks, own } of variants) {
    for (const until of hooks.timers?.(own) ?? []) if (until > tick && until < soonest) soonest = until;
  }
  return soonest;
}

function stepOneTick(copy: WorkingCopy): void {
  const { rules, seats, fighters } = copy;
  const tick = ++copy.tick;
  for (const seat of seats) {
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

/** Each stage runs for every fighter before the next stage, so that no seat has an advantage. */
function resolve(copy: WorkingCopy): void {
  const { seats } = copy;
  for (const seat of seats) {
    expire(copy, copy.fighters[seat]);
    endPhase(copy, seat);
    raiseIfDue(copy, seat);
  }
  landBlows(copy);
  if (copy.teams) {
    layDownFallen(copy);
    retarget(copy);
  }
  for (const stage of [finishIfDue, provokeIfDue, releaseIfDue]) for (const seat of seats) stage(copy, seat);
  for (const { hooks, own } of copy.variants) hooks.onTimer?.(copy, own);
}

function steerAll(copy: WorkingCopy): void {
  if (copy.teams) retarget(copy);
  for (const seat of copy.seats) steer(copy, seat);
}

function isRunning(arena: Arena): boolean {
  return !isOver(arena) && !pausedBy(arena);
}

/**
 * Runs one tick at a time, so the result does not depend on how time is split into calls. Stops when the live step
 * ends. `stepTick` counts from the start of that step.
 */
export function advance(arena: Arena, stepTick: number): Arena {
  const tick = arena.tickOffset + stepTick;
  if (tick <= arena.tick || !isRunning(arena)) return arena;
  const copy = workingCopyOf(arena);
  let timer = nextTimer(copy);
  while (copy.tick < tick && isRunning(copy)) {
    stepOneTick(copy);
    if (copy.tick === timer) {
      resolve(copy);
      timer = nextTimer(copy);
    }
    steerAll(copy);
    for (const { hooks, own } of copy.variants) {
      if (!hooks.afterChange) continue;
      hooks.afterChange(copy, own);
      timer = nextTimer(copy);
    }
  }
  return copy;
}

function hasTurned(before: Fighter, after: Fighter): boolean {
  if (before.target !== after.target) return true;
  return squaredGap(before.velocity, after.velocity) > 0 || squaredGap(before.facing, after.facing) > 0;
}

/** The next timer or, if sooner, the next tick at which a fighter turns or stops. It counts from the step's start. */
export function nextEventTick(arena: Arena): number {
  const { seats, fighters, tickOffset } = arena;
  const timer = Math.max(nextTimer(arena), arena.tick + 1);
  if (seats.every((seat) => !fighters[seat].walk && isStill(fighters[seat]))) return timer - tickOffset;
  const last = Math.min(timer, arena.tick + HORIZON_TICKS);
  const copy = workingCopyOf(arena);
  while (copy.tick + 1 < last) {
    stepOneTick(copy);
    steerAll(copy);
    for (const seat of seats) if (hasTurned(fighters[seat], copy.fighters[seat])) return copy.tick - tickOffset;
  }
  return last - tickOffset;
}
