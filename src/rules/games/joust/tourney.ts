import { withChanges } from "../../game/index.ts";
import { CLASSIC } from "./classic.ts";
import type { JoustRules } from "./ruleset-schema.ts";

// biome-ignore format: laid out as tables, like those of classic
const CHANGES = {
  archetypes: {
    charger:    { momentum: 76, control: 46, guard: 55, initiative: 63, stamina: 53 },
    technician: { momentum: 52, control: 72, guard: 56, initiative: 61, stamina: 56 },
    bulwark:    { momentum: 55, control: 57, guard: 67, initiative: 48, stamina: 61 },
    tactician:  { momentum: 58, control: 62, guard: 51, initiative: 75, stamina: 55 },
    breaker:    { momentum: 68, control: 60, guard: 54, initiative: 57, stamina: 53 },
    duelist:    { momentum: 59, control: 59, guard: 59, initiative: 59, stamina: 57 },
  },
  speeds: {
    slow:     { momentum: -19, control:  10, stamina:  2, shiftAt: 80 },
    standard: { momentum:   0, control:   0, stamina:  0, shiftAt: 85 },
    fast:     { momentum:  24, control: -21, stamina: -2, shiftAt: 87 },
  },
  joustAttacks: {
    "coup-fort":       { momentum: 50, control: -5, guard: -5, stamina: -8 },
    "bris-de-garde":   { momentum: 18, control: 18, guard: -5, stamina: -6 },
    "course-de-lance": { momentum:  5, control: 10, guard:  3, stamina: -7 },
    "coup-de-pointe":  { momentum:  5, control: 26, guard:  0, stamina: -7 },
    "port-de-lance":   { momentum:  0, control: 12, guard: 30, stamina: -6 },
    "coup-en-passant": { momentum:  0, control: 12, guard: 10, stamina: -9 },
  },
  shift: {
    sameStance:  { stamina:  -7, initiative: -21 },
    crossStance: { stamina: -14, initiative: -25 },
  },
  accuracy: { counter: 35 },
  unseat: { base: 27 },
  melee: { criticalMargin: 40 },
};

export const TOURNEY = withChanges(CLASSIC, CHANGES, "tourney") as JoustRules;

// From `tiltyard balance --ruleset tourney --fit 400`.
export const TOURNEY_GEARED: JoustRules = {
  ...TOURNEY,
  id: "tourney-geared",
  strength: {
    weights: { momentum: 1900, control: 1310, guard: 978, initiative: 760, stamina: 1350 },
    rested: 84,
    tiring: { momentum: 223, control: 145 },
    headStart: 1.6,
  },
};
