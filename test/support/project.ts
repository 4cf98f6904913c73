import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { Tiltyard } from "../../src/client/index.ts";
import { ROOT, temporaryFolder, tiltyard } from "./server.ts";

/** A project made by `tiltyard init`, with links to this clone in place of an install. */
export async function linkedProject(whenFinished) {
  const root = join(temporaryFolder(whenFinished), "studio");
  expect(await tiltyard(["init", root])).toMatchObject({ code: 0 });
  mkdirSync(join(root, "node_modules"));
  symlinkSync(ROOT, join(root, "node_modules/tiltyard"));
  symlinkSync(join(ROOT, "node_modules/zod"), join(root, "node_modules/zod"));
  const read = (file) => readFileSync(join(root, file), "utf8");
  const write = (file, text) => writeFileSync(join(root, file), text);
  return {
    root,
    read,
    write,
    edit(file, from, to) {
      expect(read(file)).toMatch(from);
      write(file, read(file).replace(from, to));
    },
    tiltyard: (...args) => tiltyard(args, { cwd: root }),
  };
}

/** Starts a match between two new guests. Returns each seat's `Match`, and their tokens. */
export async function startMatch(url, { loadout = {}, ...options } = {}) {
  const clients = [new Tiltyard({ url }), new Tiltyard({ url })];
  await Promise.all(clients.map((client) => client.signUp({ name: "Player" })));
  const a = await clients[0].createMatch({ loadout, stepSeconds: 3600, joinSeconds: 3600, ...options });
  const b = await clients[1].joinMatch(a.id, loadout);
  return { id: a.id, a, b, tokens: await Promise.all(clients.map((client) => client.token())) };
}

/** Plays sealed steps, each given as `[a's move, b's move]`. Returns seat a's view. */
export async function playSteps({ a, b }, ...steps) {
  for (const [first, second] of steps) await Promise.all([a.play(first), b.play(second)]);
  return a.refresh();
}
