// The package as a user installs it, and a project made by its `tiltyard init`.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Miniflare } from "miniflare";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../src/cli/config/read.ts";
import { workerOptions } from "../../src/cli/local/config.ts";
import { makeSecrets, SECRETS } from "../../src/cli/secrets.ts";
import { playSteps, startMatch } from "../support/project.ts";
import { newFolder, ROOT, removeFolder, run, startServer } from "../support/server.ts";

const PROGRAMS = join(ROOT, "test/package/programs");
const scratch = newFolder();
afterAll(() => removeFolder(scratch));

const env = {
  // `npm run` puts this clone's tools on the path, where they could hide something that an install lacks.
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.endsWith("node_modules/.bin"))
    .join(delimiter),
  NODE_PATH: undefined,
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_LOG_PATH: scratch,
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
  // npx must not fetch some other package of the same name.
  npm_config_yes: "false",
};

/** Runs a program that must succeed, and returns its output. */
async function output(cwd, command, ...args) {
  const { code, stdout, stderr } = await run(command, args, { cwd, env, timeoutMs: 800_000 });
  expect(code, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const tsc = (cwd, args) =>
  output(cwd, process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), ...args.split(" "));

/** Each listing in the guide starts with a comment that names its file. */
function guideListings() {
  const guide = readFileSync(join(ROOT, "docs/guides/your-own-game.md"), "utf8");
  return [...guide.matchAll(/^```ts\n\/\/ (\S+)\n(.*?)^```$/gms)].map(([, file, code]) => ({ file, code }));
}

async function tarball() {
  await output(ROOT, "npm", "pack", "--pack-destination", scratch);
  return `file:${join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith(".tgz")),
  )}`;
}

/** Of what is committed, whatever the working tree holds. */
async function gitUrl() {
  const repository = join(scratch, "tiltyard.git");
  await output(ROOT, "git", "init", "--bare", "--initial-branch=main", repository);
  await output(repository, "git", "fetch", "--update-shallow", ROOT, "HEAD:main");
  return `git+${pathToFileURL(repository)}#${(await output(ROOT, "git", "rev-parse", "HEAD")).trim()}`;
}

test("Wrangler bundles the default server", async () => {
  await output(ROOT, "npx", "wrangler", "deploy", "--dry-run", "--outdir", join(scratch, "deployment"));
  expect(readdirSync(join(scratch, "deployment"))).toContain("index.js");
});

describe.each([
  ["tarball", tarball],
  ["git", gitUrl],
])("installed from %s", (name, makeSource) => {
  const installer = join(scratch, name);
  const project = join(scratch, `${name} Studio`);
  let source = "";

  beforeAll(async () => {
    source = await makeSource();
    mkdirSync(installer);
    writeFileSync(join(installer, "package.json"), "{}");
    // Without the commit, so that `init` has to find it.
    await output(installer, "npm", "install", source.replace(/#.*/, ""));
  });

  test("the demo plays and verifies", async () => {
    expect(await output(installer, "npx", "tiltyard", "demo", "--save", "match.json")).toMatch(/wins.*Verified/s);
    expect(await output(installer, "npx", "tiltyard", "verify", "match.json")).toMatch(/^Verified match/);
  });

  test("programs written for the first release compile, and the client imports", async () => {
    const programs = ["consumer.mts", "released-types.mts"];
    for (const file of programs) cpSync(join(PROGRAMS, file), join(installer, file));
    await tsc(installer, `${programs.join(" ")} --strict --target es2022 --module nodenext`);
    await tsc(installer, "consumer.mts --strict --target es2022 --module preserve --noEmit --skipLibCheck");
    expect(await output(installer, process.execPath, "consumer.mjs")).toBe("function function function\n");
  });

  describe("a project made by init", () => {
    let server = null;
    const inProject = (line) => output(project, ...line.split(" "));

    beforeAll(async () => {
      await output(installer, "npx", "tiltyard", "init", project);
      // An install from git builds the package, which is slow. npm keeps this one if it is the one that the project names.
      if (name === "git") renameSync(join(installer, "node_modules"), join(project, "node_modules"));
      server = await startServer({ cwd: project, env, command: ["npm", "start", "--"] });
    });
    afterAll(() => server?.stop());

    test("depends on the same Tiltyard, and shares its zod", async () => {
      expect(JSON.parse(readFileSync(join(project, "package.json"), "utf8")).dependencies.tiltyard).toBe(source);
      expect((await inProject("npm ls zod --parseable")).trim().split("\n")).toHaveLength(1);
    });

    test("plays and verifies its own game", async () => {
      const match = await startMatch(server.url);
      await playSteps(match, ["10", "0"], ["0", "0"], ["0", "0"]);
      const report = await inProject(`npx tiltyard verify ${server.url}/v1/matches/${match.id}`);
      expect(report).toMatch(/^Verified match.*tolls-short.*seat a won \(bridges\)/s);
    });

    test("passes its tests", async () => {
      expect(await inProject("npm test")).toMatch(/pass 2\n.*fail 0\n/);
    });

    test("is ready to deploy, and the bundle that Wrangler makes runs", async () => {
      expect(await inProject("npm run deploy -- --dry-run")).toContain(`deploy the Worker ${name}-studio,`);
      await inProject("npx wrangler deploy --dry-run --outdir bundle");
      const worker = {
        config: readConfig(join(project, "wrangler.toml")),
        code: readFileSync(join(project, "bundle/worker.js"), "utf8"),
      };
      const miniflare = new Miniflare({ cf: false, workers: [workerOptions({}, makeSecrets(SECRETS), worker)] });
      onTestFinished(() => miniflare.dispose());
      const rulesets = await (await miniflare.dispatchFetch("http://localhost/v1/rulesets")).json();
      expect(rulesets.items).toMatchObject([{ id: "tolls-short" }]);
    });

    test("type-checks with a typed client, with declarations, library checks and no Cloudflare types", async () => {
      expect(existsSync(join(project, "node_modules/@cloudflare/workers-types"))).toBe(false);
      cpSync(join(PROGRAMS, "typed-client.ts"), join(project, "src/typed-client.ts"));
      await inProject("npm run typecheck -- --declaration --skipLibCheck false --noUncheckedIndexedAccess");
    });

    test.runIf(name === "tarball")("is what the guide shows, and runs the guide's other listings", async () => {
      const [game, ...others] = guideListings();
      expect(others.map(({ file }) => file)).toEqual(["src/play.ts", "src/games.ts"]);
      expect(game.code).toBe(readFileSync(join(project, game.file), "utf8"));

      const current = game.code.replace("version: 1", "version: 2");
      const files = [{ file: "src/tolls-v1.ts", code: game.code }, { file: game.file, code: current }, ...others];
      for (const { file, code } of files) writeFileSync(join(project, file), code);
      await inProject("npm run typecheck");
      expect(await inProject("npm test")).toMatch(/pass 3\n.*fail 0\n/);
      expect(await inProject(`npx tsx src/play.ts ${server.url}`)).toMatch(/^10 coins left\n.*verified: true\n$/s);
    });

    test("stops when npm is told to", async () => {
      await server.stop();
      await expect(fetch(`${server.url}/v1/health`)).rejects.toThrow();
    });
  });
});
