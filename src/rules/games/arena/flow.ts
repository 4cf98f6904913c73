// Which step comes next, and how a fight ends.
import { type AnySeat, type Result, SEATS, type Step, type Teams } from "../../game/index.ts";
import type { ActiveVariant } from "./hooks.ts";
import { FIGHT, READY } from "./names.ts";
import type { Arena } from "./state.ts";

const DUEL: Teams = SEATS.map((seat) => [seat]);

function isKnockout({ teams, fighters }: Arena): boolean {
  if (!teams) return fighters.a.health === 0 || fighters.b.health === 0;
  return teams.some((team) => team.every((seat) => fighters[seat].health === 0));
}

/** A seat of the side that has the greater share of its health left, or null for a tie. */
export function healthier({ rules, teams, fighters }: Arena): AnySeat | null {
  const [first = [], second = []] = teams ?? DUEL;
  const left = (team: AnySeat[]) => team.reduce((sum, seat) => sum + fighters[seat].health, 0);
  const full = (team: AnySeat[]) => team.reduce((sum, seat) => sum + (fighters[seat].fullHealth ?? rules.health), 0);
  const lead = left(first) * full(second) - left(second) * full(first);
  return lead === 0 ? null : ((lead > 0 ? first : second).find((seat) => fighters[seat].health > 0) ?? null);
}

function resultOf(arena: Arena): Result<AnySeat> | null {
  if (isKnockout(arena)) return { winner: healthier(arena), reason: "knockout" };
  for (const { hooks, own } of arena.variants) {
    const result = hooks.result?.(arena, own);
    if (result) return result;
  }
  return arena.tick >= arena.rules.fightTicks ? { winner: healthier(arena), reason: "health" } : null;
}

export function isOver(arena: Arena): boolean {
  return resultOf(arena) !== null;
}

/** The variant that is waiting for a step of its own, if one is. */
export function pausedBy(arena: Arena): ActiveVariant | undefined {
  for (const variant of arena.variants) if (variant.hooks.steps?.due(arena, variant.own)) return variant;
  return undefined;
}

export function next(arena: Arena): Step<AnySeat> | Result<AnySeat> {
  const seats = arena.seats.filter((seat) => !arena.fighters[seat].left);
  if (!arena.begun) return { name: READY, kind: "sealed", seats };
  const paused = pausedBy(arena);
  return resultOf(arena) ?? paused?.hooks.steps?.due(arena, paused.own) ?? { name: FIGHT, kind: "live", seats };
}
