// Names that would mislead other players.

/** The name that is shown for a deleted player. */
export const PLACEHOLDER_NAME = "Unknown player";

/**
 * Spaces, formatting characters, marks that need a letter, and the symbols that are drawn empty: the Braille blank, the
 * half fill space, the object replacement, two hieroglyphic blanks and the null notehead.
 */
const BLANKS = /[\s\p{Z}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800\u303f\ufffc\u{13441}\u{13442}\u{1d159}]/gu;

/** For each letter of the placeholder: the digits, small capitals and letters of other scripts that resemble it. */
const LOOKALIKES: Record<string, string> = {
  a: "аαɑᴀꭺꓮ",
  e: "еεҽᴇꭼꓰ",
  k: "кκᴋꮶꓗ",
  l: "i1|ıɩιіӏǀʟłꮮꓡꓲ",
  n: "ոռпνηɴꓠ",
  o: "0оοσօøᴏꓳ",
  p: "рρᴘꮲꓑ",
  r: "гʀꭱꮢꓣ",
  u: "υսᴜꓴ",
  w: "ԝѡωաᴡꮃꓪ",
  y: "уүγυʏꭹꓬ",
};

const LIKE_PLACEHOLDER = new RegExp(
  `^${[...PLACEHOLDER_NAME.toLowerCase().replace(" ", "")].map((letter) => `[${letter}${LOOKALIKES[letter]}]`).join("")}$`,
  "u",
);

export function isBlank(name: string): boolean {
  return name.replace(BLANKS, "") === "";
}

/** Ignores case, width, accents, spacing and punctuation. */
export function passesForPlaceholder(name: string): boolean {
  const letters = name.normalize("NFKD").toLowerCase().replace(BLANKS, "").replace(/\p{P}/gu, "");
  return LIKE_PLACEHOLDER.test(letters.replace("vv", "w"));
}
