import type { Result, Step } from "../../game/index.ts";
import { type BySeat, bySeat, leader, SEATS } from "../../game/index.ts";
import { STILL, UNIT } from "./geometry.ts";
import type { ArenaLoadout } from "./loadout.ts";
import { FIGHT, READY } from "./names.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import type { Arena, Fighter } from "./state.ts";

export function start(rules: ArenaRules, loadouts: BySeat<ArenaLoadout>): Arena {
  const fighters = bySeat((seat): Fighter => {
    const side = seat === "a" ? -1 : 1;
    return {
      position: { x: side * Math.floor(rules.ground.startGap / 2), y: 0 },
      velocity: STILL,
      facing: { x: -side * UNIT, y: 0 },
      walk: null,
      health: rules.health,
      stamina: rules.stamina.full,
      meter: 0,
      action: null,
      states: {},
      cooldowns: {},
      streak: 0,
      lastStrike: null,
      loadout: loadouts[seat],
      speed: 0,
      slideUntil: 0,
      chargeShift: 0,
    };
  });
  return { rules, begun: false, tick: 0, fighters, ties: 0, happenings: [] };
}

export function isOver({ rules, tick, fighters }: Arena): boolean {
  return fighters.a.health === 0 || fighters.b.health === 0 || tick >= rules.fightTicks;
}

export function next(arena: Arena): Step | Result {
  if (!arena.begun) return { name: READY, kind: "sealed", seats: [...SEATS] };
  if (!isOver(arena)) return { name: FIGHT, kind: "live", seats: [...SEATS] };
  const health = bySeat((seat) => arena.fighters[seat].health);
  return { winner: leader(health), reason: Math.min(health.a, health.b) === 0 ? "knockout" : "health" };
}
