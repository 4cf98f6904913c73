import { withChanges } from "../../game/index.ts";
import { CLASSIC } from "./classic.ts";
import type { JoustRules } from "./ruleset-schema.ts";

// Small changes shift the win rates a lot. Run `tiltyard balance` before trusting any other numbers.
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
