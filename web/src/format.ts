/** Looks up a key that a game or a player chose, and that may therefore be "constructor". */
export function lookUp<T>(table: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export interface Named {
  names: Record<string, string>;
}

export function titled(id: string): string {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("-", " ");
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** For example, "Red, Blue and Green". */
export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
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

export function formatTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** Keeps a right-to-left name from reordering the sentence around it. */
export function bidiIsolated(name: string): string {
  return `\u2068${name}\u2069`;
}

/** The display name of an id, or of a move such as `fast/coup-fort`. */
export function displayName(id: string, { names }: Named): string {
  const parts = id.split("/");
  const separator = parts.some((part) => lookUp(names, part)) ? " " : "/";
  return lookUp(names, id) ?? parts.map((part) => lookUp(names, part) ?? part).join(separator);
}

/** The display name of an id that is used as a heading. Without one, `roundsWon` becomes "Rounds won". */
export function labelOf(id: string, { names }: Named): string {
  const spaced = id
    .replaceAll("_", " ")
    .replace(/([a-z])([A-Z])/g, (_, last, first) => `${last} ${first.toLowerCase()}`);
  return lookUp(names, id) ?? titled(spaced);
}

/** For example, 1:05. */
export function formatClock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
