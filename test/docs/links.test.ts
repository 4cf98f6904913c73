import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/server.ts";
import { PAGES, proseOf } from "./pages.ts";

const anchorsIn = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const linksIn = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    page,
    to: path ? join(dirname(page), path) : page,
    anchor,
  }));

test("every link in the manual leads to a file, and to a heading in it", () => {
  const links = ["README.md", ...PAGES].flatMap(linksIn);

  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(
    links.filter(({ to, anchor }) => !existsSync(join(ROOT, to)) || (anchor && !anchorsIn(to).includes(anchor))),
  ).toEqual([]);
});

test("the README lists every page", () => {
  expect(linksIn("README.md").map(({ to }) => to)).toEqual(expect.arrayContaining(PAGES));
});
