import { withChanges } from "../../game/index.ts";
import { CLASSIC } from "./classic.ts";
import type { JoustRules } from "./ruleset.ts";

// Small changes move the table a long way: run `tiltyard balance` on any other numbers before trusting them.
const CHANGES = {
  archetypes: {
    charger: { momentum: 74 },
    technician: { control: 75 },
    bulwark: { guard: 74 },
    tactician: { momentum: 53 },
    breaker: { momentum: 69 },
    duelist: { stamina: 52 },
  },
  speeds: { slow: { momentum: -18 }, fast: { stamina: -3 } },
  joustAttacks: {
    "coup-fort": { momentum: 33, stamina: -15 },
    "port-de-lance": { stamina: -5 },
    "coup-en-passant": { stamina: -16 },
  },
  fatigue: { below: { stamina: 35 } },
  accuracy: { counter: 20 },
};

export const BALANCED = withChanges(CLASSIC, CHANGES, "balanced") as JoustRules;
