/**
 * The colours of heraldry. Like everything in this file they are cosmetic, and reveal nothing about a player's gear.
 */
export const TINCTURES = {
  or: "#e3b23c",
  argent: "#f2f0e9",
  gules: "#b3202c",
  azure: "#1f4e9e",
  vert: "#22733f",
  purpure: "#6b2d84",
  sable: "#1d1d21",
  tenne: "#c2661d",
} as const satisfies Record<string, string>;

export const PATTERNS = [
  "plain",
  "pale",
  "fess",
  "bend",
  "chevron",
  "cross",
  "saltire",
  "quarterly",
  "chequy",
] as const;
export const CHARGES = ["lion", "eagle", "fleur-de-lis", "rose", "mullet", "crescent", "tower", "sword"] as const;
export const COSMETICS = ["caparison", "pennon", "tabard"] as const;

export type Tincture = keyof typeof TINCTURES;
