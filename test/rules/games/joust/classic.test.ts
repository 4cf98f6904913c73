import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CLASSIC } from "../../../../src/rules/games/joust/classic.ts";

const page = readFileSync(new URL("../../../../docs/games/joust.md", import.meta.url), "utf8");

test.each(["archetypes", "slots", "rarities", "speeds", "joustAttacks", "meleeAttacks"])(
  "the manual's table of %s is the one that is played",
  (table) => {
    const rows = Object.entries(CLASSIC[table]).map(([id, { penetration: _, ...row }]) => {
      const cells = Object.values(row).map((cell) => [cell].flat().join(", "));
      return `| \`${id}\` | ${cells.join(" | ")} |`;
    });

    expect(page.replace(/ +/g, " ").split(/\r?\n/)).toEqual(expect.arrayContaining(rows));
  },
);
