// `npm run test:package`: the deployment, and the package as a user installs it. It needs the package registry.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "tiltyard-package-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

// `npm run` puts this clone's tools on the path, where they could stand in for what an install lacks.
const PATH = process.env.PATH.split(":").filter((folder) => !folder.endsWith("node_modules/.bin"));
const env = {
  ...process.env,
  PATH: PATH.join(":"),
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

const CONSUMER = `import { type MatchView, Tiltyard, TiltyardError } from "tiltyard/client";
import { verifyTranscript } from "tiltyard/rules";

export async function ride(client: Tiltyard): Promise<boolean> {
  const match = await client.createMatch({ loadout: { archetype: "charger" } });
  const view: MatchView = await match.play("fast/coup-fort");
  // @ts-expect-error There is no such archetype.
  await client.createMatch({ loadout: { archetype: "wizard" } });
  if (view.game !== "joust") return false;
  const lead: number | undefined = view.state?.score.a;
  // @ts-expect-error A score is a number.
  const score: string | undefined = view.state?.score.a;
  return verifyTranscript(await match.transcript()).ok;
}

console.log(typeof Tiltyard, typeof TiltyardError, typeof verifyTranscript);
`;

function run(cwd, command, ...args) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, env, encoding: "utf8", timeout: 600_000 });
  if (status === 0) return stdout;
  console.error(`Failed: ${command} ${args.join(" ")}\n${error ?? stdout + stderr}`);
  process.exit(1);
}

function checkInstalled(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", source);
  assert.match(run(folder, "npx", "tiltyard", "demo", "--save", "match.json"), /wins.*Verified/s);
  assert.match(run(folder, "npx", "tiltyard", "verify", "match.json"), /^Verified match/);

  writeFileSync(join(folder, "consumer.mts"), CONSUMER);
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "consumer.mts", "--strict", "--target", "es2022"];
  run(folder, process.execPath, ...tsc, "--module", "nodenext");
  run(folder, process.execPath, ...tsc, "--module", "preserve", "--noEmit", "--skipLibCheck");
  assert.equal(run(folder, process.execPath, "consumer.mjs"), "function function function\n");
  console.log(`ok  installed from ${name}: the demo plays and verifies, and the client imports with its types`);
}

run(root, "npx", "wrangler", "deploy", "--dry-run", "--outdir", join(scratch, "deployment"));
assert.ok(readdirSync(join(scratch, "deployment")).includes("index.js"));
console.log("ok  wrangler deploy --dry-run");

run(root, "npm", "pack", "--pack-destination", scratch);
const tarball = readdirSync(scratch).find((name) => name.endsWith(".tgz"));
checkInstalled("tarball", join(scratch, tarball));

// What is committed, whatever the working tree holds.
const head = run(root, "git", "rev-parse", "HEAD").trim();
const repository = join(scratch, "tiltyard.git");
run(root, "git", "init", "--bare", "--initial-branch=main", repository);
run(repository, "git", "fetch", "--update-shallow", root, "HEAD:main");
checkInstalled("git", `git+${pathToFileURL(repository)}#${head}`);
