import { type AnySeat, type Moves, NO_DICE, type Roll } from "../../game/index.ts";
import { pausedBy } from "./flow.ts";
import { face, steer } from "./movement.ts";
import { isSkill, WAYS } from "./names.ts";
import { begin, cancel, releaseIfDue } from "./skill-phases.ts";
import { type Arena, isDazed, isFloored, skillIn, type WorkingCopy, workingCopyOf } from "./state.ts";
import { chooseTarget, layDownFallen, retarget, rivalOf } from "./teams.ts";

/**
 * An input changes only its own fighter, so the order of two inputs in one tick does not matter. Only a variant's hook
 * may change another.
 */
function applyInput(copy: WorkingCopy, seat: AnySeat, input: string, roll: Roll): void {
  const { rules, tick, fighters, variants } = copy;
  const self = fighters[seat];
  const owner = variants.find(({ hooks }) => hooks.input?.id === input);
  if (owner) owner.hooks.input?.play(copy, owner.own, seat, roll);
  else if (isSkill(input)) {
    begin(copy, seat, input);
    for (const { hooks, own } of variants) hooks.onSkillStart?.(copy, own, seat, input);
  } else if (input === "cancel") cancel(copy, seat);
  else if (input === "release" && self.action) {
    self.action = { ...self.action, queued: true };
    releaseIfDue(copy, seat);
  } else if (input === "resist") {
    self.stamina -= skillIn(rules, "provoke").resistStamina;
    delete self.states.provoked;
  } else if (input === "finisher" && rules.finisher) {
    self.action = { skill: input, phase: "finishing", from: tick, until: tick + rules.finisher.ticks };
    face(self, rivalOf(copy, seat));
  } else if (input.startsWith("target/")) {
    chooseTarget(copy, seat, input);
    if (!self.action && !isFloored(self) && !isDazed(self)) face(self, rivalOf(copy, seat));
  } else self.walk = WAYS.find((way) => input === `walk/${way}`) ?? null;
  steer(copy, seat, true);
}

export function play(arena: Arena, moves: Moves<AnySeat>, roll: Roll = NO_DICE): Arena {
  const copy = workingCopyOf(arena);
  const paused = pausedBy(copy);
  if (!copy.begun) {
    copy.begun = true;
    for (const { hooks, own } of copy.variants) hooks.onReady?.(copy, own, roll);
  } else if (paused) {
    paused.hooks.steps?.play(copy, paused.own, moves);
    copy.tickOffset = copy.tick;
  } else {
    for (const seat of copy.seats) {
      const input = moves[seat];
      if (input !== undefined) applyInput(copy, seat, input, roll);
    }
    for (const { hooks, own } of copy.variants) hooks.afterChange?.(copy, own);
  }
  return copy;
}

/** A seat that resigns or runs out of time falls for good. */
export function leave(arena: Arena, seat: AnySeat): Arena {
  const copy = workingCopyOf(arena);
  Object.assign(copy.fighters[seat], { health: 0, walk: null, left: true });
  layDownFallen(copy);
  retarget(copy);
  for (const { hooks, own } of copy.variants) hooks.afterChange?.(copy, own);
  return copy;
}
