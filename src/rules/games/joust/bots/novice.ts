import type { BotContext } from "../../../game/index.ts";
import { draw, other } from "../../../game/index.ts";
import { HOLD, JOUST_ATTACKS, MELEE_ATTACKS, SPEEDS } from "../names.ts";
import type { Attack } from "../ruleset-schema.ts";
import type { JoustObservation } from "./estimate-opponent.ts";

const TIRED_BELOW = 25;
const SHIFTS_ONE_IN = 4;

/** Plays like a beginner: attacks hard while fresh, saves stamina too late, and sometimes shifts to a counter. */
export function noviceMove({ rules, seat, view, step }: JoustObservation, { dice }: BotContext): string {
  const tired = (view.riders[seat].stamina ?? 0) < TIRED_BELOW;
  const weightOf = ({ stamina }: Attack) => (tired ? 1 / -stamina : -stamina) ** 2;
  if (step.name === "melee")
    return draw(
      dice,
      MELEE_ATTACKS,
      MELEE_ATTACKS.map((id) => weightOf(rules.meleeAttacks[id])),
    );
  if (view.current) {
    const { [seat]: own, [other(seat)]: theirs } = view.current;
    const counter = JOUST_ATTACKS.find(
      (id) => id !== own?.declared && rules.joustAttacks[id].beats.some((beaten) => beaten === theirs?.attack),
    );
    return counter && dice() < 1 / SHIFTS_ONE_IN ? counter : HOLD;
  }
  const speed = draw(dice, SPEEDS, tired ? [3, 2, 1] : [1, 3, 3]);
  return `${speed}/${draw(
    dice,
    JOUST_ATTACKS,
    JOUST_ATTACKS.map((id) => weightOf(rules.joustAttacks[id])),
  )}`;
}
