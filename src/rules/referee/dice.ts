// The referee's dice. The server commits to a secret before the players choose their salts, and the players never see
// the secret until the end, so neither side can steer a draw.
import { NO_DICE, type Roll } from "../game/dice.ts";
import { seatsIn } from "../game/seats.ts";
import { sha256Hex } from "./commitment.ts";
import type { Match } from "./match.ts";

export interface Draw {
  step: number;
  sides: number;
  value: number;
}

export const DICE_LIMITS = { sides: 1_000_000, drawsPerMove: 1000, drawsPerMatch: 20_000 } as const;

/** Draw `number`, from 1, for a key that holds the secret. 48 bits keep the remainder's bias under 1 in 10^8. */
export function drawnValue(key: string, number: number, sides: number): number {
  return Number.parseInt(sha256Hex(`${key}|${number}`).slice(0, 12), 16) % sides;
}

/** A `roll` for one call of `play`. It appends to `draws`, and numbers them after the `earlier` ones. */
export function rollInto(draws: Draw[], key: () => string, step: number, earlier: number): Roll {
  return (sides) => {
    if (!Number.isInteger(sides) || sides < 1 || sides > DICE_LIMITS.sides)
      throw new Error(`A die has from 1 to ${DICE_LIMITS.sides} sides, not ${sides}`);
    if (draws.length === DICE_LIMITS.drawsPerMove)
      throw new Error(`One call of play may roll at most ${DICE_LIMITS.drawsPerMove} dice`);
    const value = drawnValue(key(), earlier + draws.length + 1, sides);
    draws.push({ step, sides, value });
    return value;
  };
}

function keyOf({ setup, closed, step }: Match): string {
  const { hands = {} } = closed[0] ?? step ?? {};
  const salts = seatsIn(setup.players).map((seat) => hands[seat]?.salt ?? "");
  return `tiltyard:1|${setup.id}|draw|${setup.diceSecret}|${salts.join(",")}`;
}

/** The dice for the match's next call of `play`, which add their draws to `draws`. */
export function diceOf(match: Match, draws: Draw[]): Roll {
  if (match.setup.diceSecret === undefined) return NO_DICE;
  return rollInto(draws, () => keyOf(match), match.closed.length + 1, match.draws.length);
}
