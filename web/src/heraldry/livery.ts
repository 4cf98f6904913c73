import type { Card, Cosmetics } from "tiltyard/client";
import { CHARGES, PATTERNS, type Tincture } from "tiltyard/rules";

export type Livery = Required<Cosmetics>;
export type Arms = Livery["tabard"];

const COLOURS = ["gules", "azure", "vert", "purpure", "sable", "tenne"] as const;

export const COLOUR_NAMES: Record<Tincture, string> = {
  or: "Gold",
  argent: "Silver",
  gules: "Red",
  azure: "Blue",
  vert: "Green",
  purpure: "Purple",
  sable: "Black",
  tenne: "Tawny",
};

/** Fills in the missing parts by heraldry's rule of tincture: metal on colour, colour on metal. */
export function withDefaults(arms: Arms): Arms & Required<Omit<Arms, "charge">> {
  const onMetal = arms.field === "or" || arms.field === "argent";
  return {
    pattern: "plain",
    patternTincture: onMetal ? "azure" : "argent",
    chargeTincture: onMetal ? "gules" : "or",
    ...arms,
  };
}

function armsFrom(seed: number): Required<Arms> {
  const pick = <T>(list: readonly T[], stride: number) => list[Math.floor(seed / stride) % list.length] as T;
  const field = pick(COLOURS, 1);
  return {
    field,
    pattern: pick(PATTERNS, 7),
    // A second colour, so that the metal charge stands out on both.
    patternTincture: pick(
      COLOURS.filter((colour) => colour !== field),
      67,
    ),
    charge: pick(CHARGES, 337),
    chargeTincture: pick(["or", "argent"] as const, 2699),
  };
}

/** A player's arms on each cloth. A player who chose none gets arms derived from their id. */
export function liveryOf({ id, cosmetics }: Pick<Card, "id" | "cosmetics">): Livery {
  const seed = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_003, 0);
  const arms = cosmetics.tabard ?? cosmetics.caparison ?? cosmetics.pennon ?? armsFrom(seed);
  return { caparison: arms, pennon: arms, tabard: arms, ...cosmetics };
}

/** Random arms, and a name that describes them. */
export function randomGuest(): Pick<Card, "name" | "cosmetics"> {
  const arms = armsFrom(Math.floor(Math.random() * 1_000_000));
  // Green is the Novice bot's, and the first match needs two riders who can be told apart.
  if (arms.field === "vert") return randomGuest();
  const emblem = { "fleur-de-lis": "lily", mullet: "star" }[arms.charge as string] ?? arms.charge;
  return {
    name: `${COLOUR_NAMES[arms.field]} ${emblem.charAt(0).toUpperCase()}${emblem.slice(1)}`,
    cosmetics: { caparison: arms, pennon: arms, tabard: arms },
  };
}
