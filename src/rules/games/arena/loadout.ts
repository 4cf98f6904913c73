import { z } from "zod";

// These are not in the ruleset, so that a loadout is valid under every ruleset.
const TOTAL_POINTS = 60;
export const MOST_POINTS = 40;

const points = z.int(`Give a whole number from 0 to ${MOST_POINTS}`).min(0).max(MOST_POINTS);

export const loadoutSchema = z
  .strictObject({
    strength: points.describe("Adds damage, and fills the opponent's meter faster."),
    dexterity: points.describe("Decides a clash in which neither skill beats the other."),
    focus: points.describe("Shortens stuns and knockdowns, and slows the filling of the meter."),
  })
  .superRefine(({ strength, dexterity, focus }, context) => {
    const spent = strength + dexterity + focus;
    if (spent === TOTAL_POINTS) return;
    context.addIssue(`Strength, dexterity and focus must add up to ${TOTAL_POINTS}, and these make ${spent}`);
  })
  .meta({ id: "ArenaLoadout", description: `The three attributes must add up to ${TOTAL_POINTS}.` });

export type ArenaLoadout = z.infer<typeof loadoutSchema>;
