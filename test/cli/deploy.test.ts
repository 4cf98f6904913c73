// The real Wrangler, against a mock of Cloudflare on loopback.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { addressIn } from "../../src/cli/deploy/health.ts";
import { prepareSecrets } from "../../src/cli/deploy/secrets.ts";
import { makeSecrets, SECRETS } from "../../src/cli/secrets.ts";
import { ACCOUNT, DATABASE, mockCloudflare } from "../support/cloudflare.ts";
import { linkedProject } from "../support/project.ts";
import { MAIN, ROOT, temporaryFolder } from "../support/server.ts";

const MIGRATIONS = readdirSync(join(ROOT, "migrations")).sort();
const SCRIPT = "/workers/scripts/tiltyard";

const live = (secrets = makeSecrets(SECRETS)) => ({
  databases: [{ uuid: DATABASE, name: "tiltyard" }],
  migrations: MIGRATIONS.slice(0, -1),
  worker: { secrets },
});

function runDeploy({ url, home, cwd }, args = [], extraEnv = {}, command = [process.execPath, MAIN, "deploy"]) {
  // Nothing is inherited, so that a developer's own sign-in is out of reach.
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    CLOUDFLARE_API_BASE_URL: url,
    CLOUDFLARE_API_TOKEN: "dummy",
    CLOUDFLARE_CF_FETCH_ENABLED: "false",
    WRANGLER_CACHE_DIR: join(home, "cache"),
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_SEND_ERROR_REPORTS: "false",
    npm_config_update_notifier: "false",
    ...extraEnv,
  };
  const [program, ...words] = [...command, "--url", url, "--wait", "1", ...args];
  return new Promise((resolve) => {
    execFile(program, words, { cwd, env, timeout: 250_000 }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}

async function operator({ onTestFinished }, given = {}, edit = (text) => text) {
  const { url, state } = await mockCloudflare(onTestFinished, given);
  const home = temporaryFolder(onTestFinished);
  const config = join(home, "wrangler.toml");
  const toml = readFileSync(join(ROOT, "wrangler.toml"), "utf8")
    .replace(/^(database_id|account_id|routes) = .*\n/gm, "")
    .replace(/"(dist\/.*|migrations)"/g, (_, path) => JSON.stringify(join(ROOT, path)))
    .replace("[build]", `[build]\ncwd = ${JSON.stringify(ROOT)}`);
  writeFileSync(config, edit(toml));
  const deploy = (args = [], env = {}) => runDeploy({ url, home, cwd: ROOT }, ["--config", config, ...args], env);
  const folder = join(home, ".deploy", ACCOUNT, "tiltyard");
  const copies = () =>
    readdirSync(folder).map((name) => ({
      name,
      mode: statSync(join(folder, name)).mode & 0o777,
      secrets: JSON.parse(readFileSync(join(folder, name), "utf8")),
    }));
  return { state, deploy, copies, config, home };
}

const stopped = (step, cause) => ({ code: 1, stderr: expect.stringMatching(new RegExp(`"${step}".*${cause}`, "s")) });

test.concurrent("a first deploy makes everything in order, and shows the operator key alone, once", async (context) => {
  const { state, deploy, copies, config, home } = await operator(context);
  const run = await deploy(["--location", "weur"]);

  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("Tiltyard is live") });
  expect(state.changes).toEqual(["create tiltyard in weur", ...MIGRATIONS, `upload ${SECRETS.join(" ")}`]);
  expect(state.worker.database).toBe(DATABASE);
  expect(readFileSync(config, "utf8")).toContain(`database_id = "${DATABASE}"`);
  expect(copies()).toMatchObject([{ mode: 0o600, secrets: state.worker.secrets }]);
  const values = SECRETS.map((name) => state.worker.secrets[name]);
  expect(values.map((value) => (run.stdout + run.stderr).split(value.slice(0, 16)).length - 1)).toEqual([1, 0, 0]);
  const holders = readdirSync(home, { recursive: true }).filter(
    (file) => statSync(join(home, file)).isFile() && readFileSync(join(home, file), "utf8").includes(values[1]),
  );
  expect(holders.map((file) => basename(file))).toEqual([copies()[0].name]);
});

test.concurrent("an upgrade from a fresh clone migrates first, and adds only a missing secret", async (context) => {
  const before = makeSecrets(SECRETS.slice(0, 2));
  const { state, deploy } = await operator(context, live(before));

  expect(await deploy()).toMatchObject({ code: 0, stdout: expect.not.stringContaining("Operator key") });
  expect(state.changes).toEqual([MIGRATIONS.at(-1), "upload TILTYARD_SIGNING_KEY"]);
  expect(state.worker.secrets).toMatchObject(before);
});

test.concurrent("runs that fail before and after the upload end with the first run's secrets", async (context) => {
  const { state, deploy, copies } = await operator(context, { refusing: `PUT ${SCRIPT}` });
  expect(await deploy()).toMatchObject({ code: 1, stderr: expect.stringMatching(/by the mock.*"Deploy the code"/s) });
  const [{ secrets }] = copies();
  expect(copies()).toEqual([{ name: "secrets-pending.json", mode: 0o600, secrets }]);

  state.refusing = `POST ${SCRIPT}/subdomain`;
  expect(await deploy()).toMatchObject({ code: 1 });
  state.refusing = null;
  expect(await deploy()).toMatchObject({ code: 0, stdout: expect.stringContaining(secrets.TILTYARD_OPERATOR_KEY) });
  expect(state.worker.secrets).toEqual(secrets);
  expect(state.changes.slice(1)).toEqual([...MIGRATIONS, `upload ${SECRETS.join(" ")}`, "upload"]);
});

test.concurrent.for([
  ["List the secrets", "by the mock", { ...live(), refusing: `GET ${SCRIPT}/secrets` }],
  ["Check the jurisdiction", "by the mock", { ...live(), refusing: `GET ${SCRIPT}/deployments` }],
  ["Find the database", "by the mock", { refusing: "GET /d1/database" }],
  ["Find the database", "none of its players", { ...live(), databases: [] }],
  ["Apply the migrations", "failed", { ...live(), refusing: `POST /d1/database/${DATABASE}/query` }],
  ["Check the sign-in", "CLOUDFLARE_ACCOUNT_ID", { accounts: ["1", "2"].map((id) => ({ id, name: id })) }],
])("it stops at %s (%s), and changes nothing", async ([step, cause, given], context) => {
  const { state, deploy } = await operator(context, given);
  expect(await deploy()).toMatchObject(stopped(step, cause));
  expect(state.changes).toEqual([]);
});

const within = (jurisdiction) => (text) => text.replace('JURISDICTION = ""', `JURISDICTION = "${jurisdiction}"`);
const EU_DATABASES = [{ uuid: DATABASE, name: "tiltyard", jurisdiction: "eu" }];

test.concurrent("a new deployment's database is made in its jurisdiction, which then cannot change", async (context) => {
  const { state, deploy, config } = await operator(context, {}, within("eu"));
  expect(await deploy(["--location", "weur"])).toMatchObject(stopped("Check the settings", "Leave out --location"));
  expect(await deploy()).toMatchObject({ code: 0 });
  expect(await deploy()).toMatchObject({ code: 0 });
  const changes = ["create tiltyard in eu", ...MIGRATIONS, `upload ${SECRETS.join(" ")}`, "upload"];
  expect(state.changes).toEqual(changes);

  writeFileSync(config, readFileSync(config, "utf8").replace('JURISDICTION = "eu"', ""));
  expect(await deploy()).toMatchObject(stopped("Check the jurisdiction", 'runs with JURISDICTION = "eu"'));
  expect(state.changes).toEqual(changes);
});

test.concurrent.for([
  ["a Worker that has none", "Check the jurisdiction", "would hide all its players", live()],
  ["a database that has none", "Find the database", "not made in that jurisdiction", { databases: live().databases }],
])("a jurisdiction is refused for %s", async ([, step, cause, given], context) => {
  const { state, deploy } = await operator(context, given, within("eu"));
  expect(await deploy()).toMatchObject(stopped(step, cause));
  expect(state.changes).toEqual([]);
});

test.concurrent("a Worker that has only been given secrets may take a jurisdiction", async (context) => {
  const worker = { secrets: makeSecrets(SECRETS), isPlaceholder: true };
  const { state, deploy } = await operator(context, { worker, databases: EU_DATABASES }, within("eu"));
  expect(await deploy()).toMatchObject({ code: 0 });
  expect(state.worker.vars.JURISDICTION).toBe("eu");
});

test.concurrent("a service that is not healthy is a failure, in the server's own words", async (context) => {
  const { deploy } = await operator(context, live({ ...makeSecrets(SECRETS), TILTYARD_SIGNING_KEY: "short" }));
  expect(await deploy()).toMatchObject(stopped("Wait for health", "503: TILTYARD_SIGNING_KEY must be"));
});

test.concurrent("help, wrong usage, a dry run and no sign-in ask nothing of Cloudflare", async (context) => {
  const { state, deploy } = await operator(context);
  expect(await deploy(["--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("--dry-run") });
  for (const wrong of ["--dryrun", "--location --dry-run", "--config --dry-run", "--wait soon", "--url here", "now"]) {
    expect(await deploy(wrong.split(" ")), wrong).toMatchObject({ code: 2 });
  }
  const dry = { code: 0, stdout: expect.stringContaining("Nothing was sent") };
  expect(await deploy(["--dry-run"], { CLOUDFLARE_API_TOKEN: undefined })).toMatchObject(dry);
  expect(await deploy([], { CLOUDFLARE_API_TOKEN: undefined })).toMatchObject(
    stopped("Check the sign-in", "not signed in.*wrangler login"),
  );
  expect(state.asked).toEqual([]);
});

test.concurrent.for([
  ['GUESTS = "closed"', "GUESTS must be"],
  ['LOCAL = "on"', "LOCAL must not"],
])("the setting %s is refused before it can reach a live service", async ([line, cause], context) => {
  const { state, deploy } = await operator(context, live(), (text) => text.replace(/^GUESTS = .*/m, line));
  expect(await deploy()).toMatchObject(stopped("Check the settings", cause));
  expect(state.asked).toEqual([]);
});

test.concurrent("`npm run deploy --dry-run` in the clone sends nothing, though npm takes the flag", async (context) => {
  const { url, state } = await mockCloudflare(context.onTestFinished);
  const place = { url, home: temporaryFolder(context.onTestFinished), cwd: ROOT };
  const run = await runDeploy(place, [], {}, ["npm", "run", "deploy", "--dry-run", "--"]);
  expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/Nothing was sent.*the Worker tiltyard,/s) });
  expect(state.asked).toEqual([]);
});

test.concurrent("a second deployment's file that lacks a binding is refused, with the line to add", async (context) => {
  const line = '{ name = "LOBBIES", class_name = "LobbyActor" },';
  const { state, deploy } = await operator(context, live(), (text) => text.replace(line, ""));
  expect(await deploy()).toMatchObject(stopped("Check the settings", line));
  expect(state.asked).toEqual([]);
});

test.concurrent("outside a clone or a project there is nothing to deploy", async (context) => {
  const { url, state } = await mockCloudflare(context.onTestFinished);
  const home = temporaryFolder(context.onTestFinished);
  const run = await runDeploy({ url, home, cwd: home });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("nothing to deploy here") });
  expect(state.asked).toEqual([]);
});

test.concurrent("a project is deployed under its own name, with its settings checked against its games", async (context) => {
  const { url, state } = await mockCloudflare(context.onTestFinished, { name: "studio" });
  const project = await linkedProject(context.onTestFinished);
  const place = { url, home: temporaryFolder(context.onTestFinished), cwd: project.root };

  project.edit("wrangler.toml", 'LADDER_RULESET = "recommended"', 'LADDER_RULESET = "classic"');
  expect(await runDeploy(place)).toMatchObject(stopped("Check the settings", "must be one of tolls-short"));
  expect(state.asked).toEqual([]);

  project.edit("wrangler.toml", 'LADDER_RULESET = "classic"', 'LADDER_RULESET = "recommended"');
  expect(await runDeploy(place, ["--location", "weur"])).toMatchObject({ code: 0 });
  expect(state.changes).toEqual(["create studio in weur", ...MIGRATIONS, `upload ${SECRETS.join(" ")}`]);
  expect(project.read("wrangler.toml")).toContain(`database_id = "${DATABASE}"`);
  expect(readdirSync(join(project.root, ".deploy", ACCOUNT, "studio"))).toEqual([expect.stringMatching(/^secrets-\d/)]);
});

test("a secret that was deployed and then deleted is made afresh, and the old copy stays", () => {
  const folder = temporaryFolder();
  const first = prepareSecrets(folder, SECRETS);
  const copy = first.markDeployed();
  expect(prepareSecrets(folder, SECRETS).operatorKey).not.toBe(first.operatorKey);
  expect(JSON.parse(readFileSync(copy, "utf8"))).toEqual(first.toSend);
});

test.each([
  [["https://tiltyard.example.workers.dev"], "https://tiltyard.example.workers.dev"],
  [["https://tiltyard.example.workers.dev", "joust.example.com (custom domain)"], "https://joust.example.com"],
  [["*.example.com/* (zone name: example.com)"], undefined],
])("of %j, health is asked of %s", (targets, address) => {
  expect(addressIn(targets)).toBe(address);
});
