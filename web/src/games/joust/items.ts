import type { Loadout } from "../../api-types.ts";

/** A null inventory is that of a server where players may use any item. */
export function owns(owned: ReadonlySet<string> | null, slot: string, rarity: string): boolean {
  return owned?.has(`${slot}/${rarity}`) ?? true;
}

export function withoutUnowned(loadout: Loadout<"joust">, owned: ReadonlySet<string>): Loadout<"joust"> {
  const kept = Object.entries(loadout.gear).filter(([slot, piece]) => piece && owns(owned, slot, piece.rarity));
  return { ...loadout, gear: Object.fromEntries(kept) };
}
