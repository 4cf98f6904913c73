export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "guard-break" is printed "Guard Break". The `small` words keep their case. */
export function titleCase(id: string, small: readonly string[] = []): string {
  return id
    .split("-")
    .map((word) => (small.includes(word) ? word : capitalized(word)))
    .join(" ");
}

/** A game's `names`, from its lists of ids. */
export function namesOf(lists: (readonly string[])[], print: (id: string) => string): Record<string, string> {
  return Object.fromEntries(lists.flat().map((id) => [id, print(id)]));
}
