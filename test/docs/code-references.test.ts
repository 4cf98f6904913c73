import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/server.ts";
import { PAGES, proseOf } from "./pages.ts";

/** These describe a studio's project, so their paths are not this repository's. */
const ABOUT_A_PROJECT = ["docs/guides/your-own-game.md", "docs/reference/command-line.md"];

const matchesIn = (pattern) =>
  PAGES.filter((page) => !ABOUT_A_PROJECT.includes(page)).flatMap((page) =>
    [...proseOf(page).matchAll(pattern)].map(({ groups }) => ({ page, ...groups })),
  );

test("every source file that the manual names exists", () => {
  const named = matchesIn(/`(?<path>(?:src|web|test|bench)\/[\w./-]+\.(?:tsx?|js))`/g);

  expect(named).not.toEqual([]);
  expect(named.filter(({ path }) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test("where the manual says that a name is in a file, the file declares it", () => {
  const named = matchesIn(/`(?<name>\w+)`\s+in\s+`(?<path>(?:src|web)\/[\w./-]+\.tsx?)`/g);
  const isDeclared = ({ name, path }) =>
    new RegExp(`(function|class|interface|const) ${name}\\b|^  (private |async )*${name}\\(`, "m").test(
      readFileSync(join(ROOT, path), "utf8"),
    );

  expect(named).not.toEqual([]);
  expect(named.filter((each) => !isDeclared(each))).toEqual([]);
});
