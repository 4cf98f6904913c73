import type { Bracket } from "tiltyard/client";

export const BRACKET_NAMES: Record<Bracket, string> = {
  normalized: "No gear",
  common: "Common",
  uncommon: "Uncommon",
  rare: "Rare",
  epic: "Epic",
  legendary: "Legendary",
  relic: "Relic",
  giga: "Giga",
};

export function titled(id: string): string {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("-", " ");
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function signed(amount: number): string {
  if (amount === 0) return "0";
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function formatDate(time: string): string {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** Keeps a right-to-left name from reordering the sentence around it. */
export function bidiIsolated(name: string): string {
  return `\u2068${name}\u2069`;
}

/** The display name of an id, or of a move such as `fast/coup-fort`. */
export function displayName(id: string, { names }: { names: Record<string, string> }): string {
  return id
    .split("/")
    .map((part) => names[part] ?? part)
    .join(" ");
}

/** For example, 1:05. */
export function formatClock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
