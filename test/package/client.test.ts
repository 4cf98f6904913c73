// The client's own package, as an app installs it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { newFolder, ROOT, removeFolder, run, startServer } from "../support/server.ts";

const PACKAGE = join(ROOT, "packages/client");
const app = newFolder();
afterAll(() => removeFolder(app));

const env = {
  NODE_PATH: undefined,
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
};
const read = (...path) => readFileSync(join(...path), "utf8");

async function output(cwd, command, ...args) {
  const { code, stdout, stderr } = await run(command, args, { cwd, env, timeoutMs: 300_000 });
  expect(code, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

beforeAll(async () => {
  await output(PACKAGE, "npm", "pack", "--pack-destination", app);
  const [tarball] = readdirSync(app);
  writeFileSync(join(app, "package.json"), "{}");
  await output(app, "npm", "install", `./${tarball}`);
});

test("it installs three small libraries, at the server's versions", async () => {
  const [, ...installed] = (await output(app, "npm", "ls", "--all", "--parseable")).trim().split("\n");
  expect(installed.map((path) => basename(path)).sort()).toEqual(["canonicalize", "hashes", "tiltyard-client", "zod"]);
  const { version, dependencies } = JSON.parse(read(PACKAGE, "package.json"));
  expect(JSON.parse(read(ROOT, "package.json"))).toMatchObject({ version, dependencies });
});

test("programs compile strictly against its types alone", async () => {
  const programs = ["released-types.mts", "feed.mts"];
  for (const file of programs)
    writeFileSync(
      join(app, file),
      read(ROOT, "test/package/programs", file).replaceAll("tiltyard/client", "tiltyard-client"),
    );
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  await output(
    app,
    process.execPath,
    tsc,
    ...programs,
    ..."--strict --noEmit --target es2022 --module nodenext".split(" "),
  );
});

test("its README's program plays a match", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const [, program] = /^```js\n(.*?)^```$/ms.exec(read(app, "node_modules/tiltyard-client/README.md"));
  writeFileSync(join(app, "duel.mjs"), program.replace("http://127.0.0.1:8787", server.url));
  expect(await output(app, process.execPath, "duel.mjs")).toMatch(/winner: .*reason: /s);
});
