import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BALANCED } from "../../src/rules/games/joust/balanced.ts";
import { CLASSIC } from "../../src/rules/games/joust/classic.ts";
import { MAIN, ROOT, run, startServer, temporaryFolder } from "../support/server.ts";

const DEFAULT_URL = "http://127.0.0.1:8787";

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server?.stop());

function blocks(page, language) {
  const text = readFileSync(join(ROOT, "docs", page), "utf8");
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms"))].map(([, code]) => code);
}

/** Runs a script in a folder that has the package, where npx may fetch nothing. */
function runAsReader(command, name, script) {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  symlinkSync(ROOT, join(cwd, "node_modules/tiltyard"));
  symlinkSync(MAIN, join(cwd, "node_modules/.bin/tiltyard"));
  writeFileSync(join(cwd, name), script);
  const env = { TILTYARD_URL: server.url, FORCE_COLOR: "0", npm_config_offline: "true", npm_config_yes: "false" };
  return run(command, [name], { cwd, env });
}

test("the curl walk-through prints what its page shows", async () => {
  const script = ["set -euo pipefail", ...blocks("guides/curl.md", "sh")].join("\n");
  const shown = blocks("guides/curl.md", "text").join("");
  expect(shown).toContain("seat b won (critical)");
  expect(await runAsReader("bash", "match.sh", script)).toMatchObject({ code: 0, stdout: shown });
});

test("the client's main example prints what its page shows", async () => {
  const [[script], [shown]] = [blocks("reference/client.md", "js"), blocks("reference/client.md", "text")];
  expect(await runAsReader(process.execPath, "duel.mjs", script)).toMatchObject({ code: 0, stdout: shown });
});

test("the README's example plays a ladder match", async () => {
  const [script] = blocks("../README.md", "js");
  const { code, stdout } = await runAsReader(process.execPath, "duel.mjs", script.replace(DEFAULT_URL, server.url));
  expect(code).toBe(0);
  expect(stdout.match(/sat at . \{ winner/g).sort()).toEqual(["sat at a { winner", "sat at b { winner"]);
});

test("the manual lists every number that balanced changes, and no other", () => {
  const leaves = (tree, path = []) =>
    typeof tree === "object" && tree
      ? Object.entries(tree).flatMap(([key, each]) => leaves(each, [...path, key]))
      : [[path.join("."), tree]];
  const classic = new Map(leaves(CLASSIC));
  const changed = leaves(BALANCED).filter(([path, value]) => path !== "id" && classic.get(path) !== value);
  const page = readFileSync(join(ROOT, "docs/games/balance.md"), "utf8");
  const listed = [...page.matchAll(/^\| `(\w+\.[\w.-]+)` +\| +(-?\d+) \| +(-?\d+) \|/gm)].map(([, path, from, to]) => [
    path,
    +from,
    +to,
  ]);
  expect(listed.sort()).toEqual(changed.map(([path, value]) => [path, classic.get(path), value]).sort());
});
