export function timeText(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** Keeps a right-to-left name from reordering the sentence around it. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

/** Joins the parts that are present into one line. */
export function line(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** Whether any of the texts contains what was typed, ignoring case and accents. */
export function matchesSearch(search: string, ...texts: (string | undefined)[]): boolean {
  const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return texts.some((text) => folded(text ?? "").includes(folded(search.trim())));
}
