import type { BuiltIns } from "../../game/index.ts";
import { type Hex, parseHex } from "./hex.ts";
import type { TacticsRules } from "./ruleset-schema.ts";

const hexes = (list: string) => list.split(" ").map((text) => parseHex(text) as Hex);

const NORMAL: TacticsRules = {
  id: "tactics-normal",
  turns: 20,
  unit: { health: 100, morale: 10, sanity: 10 },
  ap: { base: 4, healthPercent: 50, morale: 2, sanity: 4, stunned: 2, leaderRange: 8 },
  armor: {
    light: { weight: 0, protection: 0 },
    medium: { weight: 1, protection: 15 },
    heavy: { weight: 2, protection: 30 },
  },
  shoot: { range: 6, damage: 14, haste: 2, cover: 50, dugIn: 35 },
  suppress: { range: 6, morale: 2 },
  stun: { range: 3 },
  psi: { range: 5, sanity: 3 },
  rally: { range: 4, morale: 4 },
  morale: { hit: 1, fallenAlly: 3, recover: 1 },
  map: {
    radius: 10,
    obstacles: hexes("0,0 5,0 6,0 -3,2 1,2 2,2 -8,3 -4,3 -8,4 4,4 -2,5 -1,5 -6,6 1,6 -7,7 -4,7 -3,7 1,7"),
    formations: {
      line: hexes("-8,8 -4,8 0,8"),
      wedge: hexes("-5,8 -2,6 -3,8"),
      "left-flank": hexes("-9,5 -7,6 -8,8"),
      "right-flank": hexes("1,8 2,7 4,5"),
    },
  },
};

const EASY: TacticsRules = {
  ...NORMAL,
  id: "tactics-easy",
  ap: { ...NORMAL.ap, base: 5, healthPercent: 25, morale: 1 },
  // The extra AP makes the first volley heavier.
  shoot: { ...NORMAL.shoot, dugIn: 45 },
};

const HARD: TacticsRules = {
  ...NORMAL,
  id: "tactics-hard",
  ap: { ...NORMAL.ap, healthPercent: 60, morale: 3, stunned: 3 },
};

export const RULESETS: BuiltIns<TacticsRules> = [
  { rules: NORMAL, description: "4 AP a turn, less one at half health and one at morale 2." },
  { rules: EASY, description: "5 AP a turn, less one at a quarter of health and one at morale 1." },
  { rules: HARD, description: "4 AP a turn, less one at 60% health and one at morale 3. A stun costs 3." },
];
