import type { Game, Ruleset } from "../game/contract.ts";

/** Whether a ladder removes gear or sorts players by it. The two original ladders have these as their ids. */
export const GEAR_MODES = ["normalized", "geared"] as const;
export type GearMode = (typeof GEAR_MODES)[number];

/** A ladder's id is part of its brackets' ids, and so of URLs, tickets' ids and lobbies' names. */
export const LADDER_ID = /^[a-z0-9][a-z0-9-]{0,30}$/;

interface Bracketed {
  id: string;
  gear: GearMode;
}

/** A game without gear has only the normalized ladder. */
export function originalLaddersOf({ gear }: Game): GearMode[] {
  return gear ? [...GEAR_MODES] : ["normalized"];
}

/** The brackets of the two original ladders. */
export function originalBracketsOf({ gear }: Game): string[] {
  return ["normalized", ...(gear?.brackets.map(({ id }) => id) ?? [])];
}

/** Lowest first. A ladder with one bracket gives it its own id. Only `geared` uses the game's bare ids. */
export function bracketsOfLadder(game: Game, { id, gear }: Bracketed): string[] {
  const ofGame = (gear === "geared" && game.gear?.brackets) || [];
  if (id === "geared" && ofGame.length > 0) return ofGame.map((bracket) => bracket.id);
  return ofGame.length > 1 ? ofGame.map((bracket) => `${id}-${bracket.id}`) : [id];
}

/** Returns the bracket that a loadout plays in on a ladder, and the loadout as it will be played there. */
export function placeInBracket(
  game: Game,
  rules: Ruleset,
  ladder: Bracketed,
  loadout: unknown,
): { bracket: string; gearScore: number; loadout: unknown } {
  const { gear } = game;
  if (ladder.gear === "normalized" || !gear)
    return { bracket: ladder.id, gearScore: 0, loadout: game.normalize(loadout) };
  const gearScore = gear.score(rules, loadout);
  const index = gear.brackets.findLastIndex(({ from }) => gearScore >= from);
  return { bracket: bracketsOfLadder(game, ladder)[Math.max(0, index)] as string, gearScore, loadout };
}

/** Whether two gear scores differ by at most 15% of the lower. Waiting never relaxes this limit. */
export function gearFits(x: number, y: number): boolean {
  return Math.abs(x - y) * 100 <= Math.min(x, y) * 15;
}
