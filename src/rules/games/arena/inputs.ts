import type { Moves } from "../../game/index.ts";
import { other, SEATS, type Seat } from "../../game/index.ts";
import { face, steer } from "./movement.ts";
import { isSkill, WAYS } from "./names.ts";
import { begin, cancel, releaseIfDue } from "./skill-phases.ts";
import { type Arena, skillIn, type WorkingCopy, workingCopyOf } from "./state.ts";

/** An input changes only its own fighter, so the order of two inputs in one tick does not matter. */
function applyInput(copy: WorkingCopy, seat: Seat, input: string): void {
  const { rules, tick, fighters } = copy;
  const self = fighters[seat];
  if (isSkill(input)) begin(copy, seat, input);
  else if (input === "cancel") cancel(copy, seat);
  else if (input === "release" && self.action) {
    self.action = { ...self.action, queued: true };
    releaseIfDue(copy, seat);
  } else if (input === "resist") {
    self.stamina -= skillIn(rules, "provoke").resistStamina;
    delete self.states.provoked;
  } else if (input === "finisher" && rules.finisher) {
    self.action = { skill: input, phase: "finishing", from: tick, until: tick + rules.finisher.ticks };
    face(self, fighters[other(seat)]);
  } else self.walk = WAYS.find((way) => input === `walk/${way}`) ?? null;
  steer(copy, seat, true);
}

export function play(arena: Arena, moves: Moves): Arena {
  if (!arena.begun) return { ...arena, begun: true };
  const copy = workingCopyOf(arena);
  for (const seat of SEATS) {
    const input = moves[seat];
    if (input !== undefined) applyInput(copy, seat, input);
  }
  return copy;
}
