// Every figure is drawn in a square of 100.
import type { Arms } from "./livery.ts";

const chequers = Array.from({ length: 25 }, (_, at) =>
  at % 2 ? `M${(at % 5) * 20} ${Math.floor(at / 5) * 20}h20v20h-20z` : "",
);

export const PATTERN_PATHS: Record<NonNullable<Arms["pattern"]>, string> = {
  plain: "",
  pale: "M33 0h34v100H33z",
  fess: "M0 32h100v32H0z",
  bend: "M0 0h19l81 81v19H81L0 19z",
  chevron: "M50 20l50 48v30L50 50 0 98V68z",
  cross: "M38 0h24v34h38v24H62v42H38V58H0V34h38z",
  saltire: "M0 0h14l36 36L86 0h14v14L64 50l36 36v14H86L50 64l-36 36H0V86l36-36L0 14z",
  quarterly: "M50 0h50v48H50zM0 48h50v52H0z",
  chequy: chequers.join(""),
};

interface ChargePaths {
  whole?: string;
  /** The left half, which is drawn again mirrored. */
  half?: string;
  /** Lines drawn over it: an eye, a window, the edges of petals. */
  lines?: string;
}

export const CHARGE_PATHS: Record<NonNullable<Arms["charge"]>, ChargePaths> = {
  lion: {
    whole:
      "M36 4l5 3 7-5 1 7 8 1-4 6 7 5-6 3 5 8-6 1c2 9 7 16 14 22 8-2 11-7 7-15-4-7-6-13-3-19-4-6 0-14 9-17-1 5 8 8 4 15-2 3-5 4-8 4-2 6 2 11 4 16 4 11 0 19-9 22l2 12 11 6-1 15-3 4H66l3-5 6-1v-8L60 78l-5-7-10 3 2 13-6 4-14-1 3-5 8-2-4-15 12-9-9-10-12 7-10-1-7-4 5-2-4-5 7 1 8 2 8-8-12-5-8-8-4-7 5 1 1-6 4 6 6 7 10 2-1-4-8-1 1-3 7-1-1-2-9-1-1-6 8-3z",
    lines: "M33 12h3M42 13l4 7-4 4 4 7-6 5",
  },
  eagle: {
    whole: "M44 34l1-13-6-1-6 3c-1-7 3-11 9-11 4-7 14-5 15 3l-1 19z",
    half: "M51 30h-7c-4 7-12 6-15 0-3-7-2-13-7-18C16 8 8 10 2 15l13 3L1 27l15-1L3 40l15-6-9 18 14-12-4 19 10-15 1 17 6-15 5 2 1 12-11 10-10-1 5 5-6 5 8-1 1 8 5-9 11-8-1 7-9 14 9-3 7 11z",
    lines: "M46 15h2",
  },
  "fleur-de-lis": {
    half: "M51 2C38 16 36 30 44 48l2 9h-3C40 40 28 30 16 35 3 42 6 62 20 63c-4-9 3-15 9-11 3 2 4 3 5 6h-3v9h9c-1 8-7 11-14 8 2 12 15 12 19 1-2 9 0 16 6 22z",
    lines: "M34 58h32M36 67h28",
  },
  rose: {
    half: "M51 9C38 0 24 13 31 25L18 9l5 21C6 27-2 47 12 56c2 2 4 3 7 3L3 68l18 1c-6 19 17 30 25 14l5 15z",
    lines: "M39 50a11 11 0 1 0 22 0 11 11 0 1 0-22 0M31 25l12 16M69 25L57 41M19 59l20-6M81 59l-20-6M50 61v22",
  },
  mullet: { whole: "M50 4l11 35h37L68 61l12 35-30-22-30 22 12-35L2 39h37z" },
  crescent: { whole: "M32 12a43 43 0 1 0 36 0 31 31 0 1 1-36 0z" },
  tower: {
    whole: "M22 6h13v11h8V6h14v11h8V6h13v24l-9 8v40l9 8v9H59V78a9 9 0 0 0-18 0v17H22v-9l9-8V38l-9-8z",
    lines: "M50 42v16M44 49h12M24 30h52",
  },
  sword: { half: "M51 0l-9 13v53H26l-4-4v16l4-4h20v13c-7 5-3 13 5 13z", lines: "M50 16v46" },
};
