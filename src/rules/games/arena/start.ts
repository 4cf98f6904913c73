import { type AnySeat, atSeat, type ByAnySeat, mapSeats, seatsIn } from "../../game/index.ts";
import { STILL, UNIT, type Vector } from "./geometry.ts";
import type { ArenaLoadout } from "./loadout.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import { type Arena, type Fighter, workingCopyOf } from "./state.ts";
import { type Formation, retarget } from "./teams.ts";
import { variantsOf } from "./variants/list.ts";

const DUEL_MARKS: Formation["marks"] = { a: { x: -100, y: 0 }, b: { x: 100, y: 0 } };

export function formationOf(rules: ArenaRules): Formation | undefined {
  return variantsOf(rules).find(({ variant }) => variant.formation)?.variant.formation;
}

function fighterOn(rules: ArenaRules, mark: Vector, loadout: ArenaLoadout): Fighter {
  // Adding 0 turns -0 into 0.
  const scaled = (percent: number) => Math.trunc((percent * Math.floor(rules.ground.startGap / 2)) / 100) + 0;
  return {
    position: { x: scaled(mark.x), y: scaled(mark.y) },
    velocity: STILL,
    facing: { x: mark.x < 0 ? UNIT : -UNIT, y: 0 },
    walk: null,
    health: rules.health,
    stamina: rules.stamina.full,
    meter: 0,
    action: null,
    states: {},
    cooldowns: {},
    streak: 0,
    lastStrike: null,
    loadout,
    speed: 0,
    slideUntil: 0,
    chargeShift: 0,
    damagePercent: 100,
    chargePercent: 100,
  };
}

export function start(rules: ArenaRules, loadouts: ByAnySeat<ArenaLoadout>): Arena {
  const formation = formationOf(rules);
  const marks = (formation?.marks ?? DUEL_MARKS) as ByAnySeat<Vector>;
  const fighters = mapSeats(marks, (mark, seat) => fighterOn(rules, mark, atSeat(loadouts, seat)));
  const copy = workingCopyOf({
    rules,
    seats: seatsIn(marks),
    teams: formation?.teams ?? null,
    begun: false,
    tick: 0,
    tickOffset: 0,
    fighters: fighters as Record<AnySeat, Fighter>,
    ties: 0,
    happenings: [],
    notices: [],
    variants: [],
  });
  if (formation) retarget(copy);
  copy.variants = variantsOf(rules).map(({ id, variant, settings }) => ({
    id,
    hooks: variant.hooks,
    own: variant.start(copy, settings),
  }));
  return copy;
}
