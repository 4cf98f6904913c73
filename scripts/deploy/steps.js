// A deployment, in order. Each step looks at what is there, so a second run goes on where the first stopped.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { checkSettings, noteDatabase, readConfig } from "./config.js";
import { addressIn, awaitHealth } from "./health.js";
import { prepareSecrets, SECRETS, writePrivate } from "./secrets.js";
import { WranglerFailed, wranglerFor } from "./wrangler.js";

const HOW_TO_SIGN_IN =
  'Sign in with "npx wrangler login", or set CLOUDFLARE_API_TOKEN to a token that may edit Workers and D1.';

async function step(name, work) {
  console.log(`==> ${name}`);
  try {
    return await work();
  } catch (error) {
    throw new Error(`Stopped at "${name}". ${error.message}\n\nIt is safe to run this again.`);
  }
}

async function checkedConfig(path) {
  // Either would send some of Wrangler's commands to another Worker than the one whose secrets were listed.
  const diversion = ["CLOUDFLARE_ENV", "WRANGLER_CI_OVERRIDE_NAME"].find((name) => process.env[name]);
  if (diversion) throw new Error(`Unset ${diversion}. For a second deployment, use --config.`);
  const config = readConfig(resolve(path));
  await checkSettings(config);
  return config;
}

function accountFor(config) {
  let accounts;
  try {
    ({ accounts } = wranglerFor(config.path).json("whoami", "--json"));
  } catch (error) {
    const cause = /"loggedIn": ?false/.test(error.message) ? "You are not signed in to Cloudflare." : error.message;
    throw new Error(`${cause}\n${HOW_TO_SIGN_IN}`);
  }
  const id = config.accountId || process.env.CLOUDFLARE_ACCOUNT_ID || (accounts.length === 1 && accounts[0].id);
  if (!id) {
    const choices = accounts.map((each) => `\n  ${each.id}  ${each.name}`).join("");
    throw new Error(`This sign-in lists ${accounts.length} accounts. Set CLOUDFLARE_ACCOUNT_ID to choose.${choices}`);
  }
  console.log(`Account ${accounts.find((each) => each.id === id)?.name ?? id}`);
  return id;
}

/** Null if there is no such Worker. Any other failure must stop the run, or live secrets would be replaced. */
function secretNames(wrangler, { name }) {
  try {
    return wrangler.json("secret", "list", "--format", "json").map((secret) => secret.name);
  } catch (error) {
    if (error instanceof WranglerFailed && error.message.includes(`Worker "${name}" not found.`)) return null;
    throw error;
  }
}

function provideDatabase(wrangler, config, { isUpgrade, location }) {
  const { database_name: name, database_id: id } = config.database;
  const find = () => wrangler.json("d1", "list", "--json").find((each) => (id ? each.uuid === id : each.name === name));
  let database = find();
  if (!database && id) {
    throw new Error(`This account has no database ${id}. Check the account, and the database_id in ${config.path}.`);
  }
  if (!database && isUpgrade) {
    throw new Error(
      `The Worker ${config.name} exists, but no database is named ${name}, and a new one would have none of its ` +
        `players. Put its database_id in ${config.path}, or start afresh with "npx wrangler d1 create ${name}".`,
    );
  }
  if (!database) {
    wrangler.run("read", ["d1", "create", name, ...(location ? ["--location", location] : [])]);
    console.log(`Made the database ${name}`);
    database = find();
    if (!database) throw new Error(`Cloudflare does not list the new database ${name} yet.`);
  }
  if (!id) noteDatabase(config, database.uuid);
  console.log(`Database ${database.name}, ${database.uuid}${id ? "" : `, now noted in ${config.path}`}`);
}

/** The secrets go up with the code, so that it never runs without them. Gives the addresses that it is served at. */
function upload(wrangler, folder, secrets) {
  const scratch = join(folder, "upload");
  const [secretsFile, report] = [join(scratch, "secrets.json"), join(scratch, "report.jsonl")];
  try {
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    writePrivate(secretsFile, secrets);
    writeFileSync(report, "");
    // It may ask for a workers.dev name, or before it undoes a change made in the dashboard.
    wrangler.run("ask", ["deploy", "--secrets-file", secretsFile], { WRANGLER_OUTPUT_FILE_PATH: report });
    const entries = readFileSync(report, "utf8").split("\n").filter(Boolean);
    const deployed = entries.map((line) => JSON.parse(line)).find(({ type }) => type === "deploy");
    if (!deployed?.version_id) throw new Error("Wrangler was told not to go on, and deployed nothing.");
    return deployed.targets ?? [];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function handOver({ pending, settle, operatorKey, toSend }) {
  if (!pending) return;
  console.log(`\nThe new secrets are in ${settle()}\nCloudflare never shows them, so keep that file somewhere safe.`);
  if (!operatorKey) return;
  const doubt = toSend.TILTYARD_OPERATOR_KEY ? "" : " (from an earlier run, unless you have set another since)";
  console.log(`Operator key${doubt}, shown this once: ${operatorKey}\n`);
}

export async function deploy(options) {
  const config = await step("Check the settings", () => checkedConfig(options.config));
  if (options.dryRun) {
    await step("Check the bundle", () => wranglerFor(config.path).run("show", ["deploy", "--dry-run"]));
    console.log(`\nNothing was sent. A real run would find or make the database ${config.database.database_name},`);
    console.log(`migrate it, make any missing secrets, deploy the Worker ${config.name}, and wait for its health.`);
    return;
  }
  const accountId = await step("Check the sign-in", () => accountFor(config));
  const wrangler = wranglerFor(config.path, accountId);
  const folder = join(dirname(config.path), ".deploy", accountId, config.name);
  const present = await step("List the secrets", () => secretNames(wrangler, config));
  await step("Find the database", () => provideDatabase(wrangler, config, { ...options, isUpgrade: present !== null }));
  await step("Apply the migrations", () => wrangler.run("show", ["d1", "migrations", "apply", "DB", "--remote"]));
  const missing = SECRETS.filter((name) => !present?.includes(name));
  const secrets = await step("Make any missing secrets", () => prepareSecrets(folder, missing));
  console.log(missing.length > 0 ? `${missing.join(", ")}: kept in ${secrets.pending}` : "None is missing");
  const targets = await step("Deploy the code", () => upload(wrangler, folder, secrets.toSend));
  handOver(secrets);
  const address = options.url ?? addressIn(targets);
  await step("Wait for health", () => {
    if (!address) throw new Error("The code is deployed, but Wrangler reports no plain address. Give one with --url.");
    return awaitHealth(address, options.wait);
  });
  console.log(`
Tiltyard is live at ${address}

  Play and verify a match   npx tiltyard demo ${address}
  Make an API key           npx tiltyard keys create NAME --scopes matches --url ${address}
                            (with the operator key in TILTYARD_OPERATOR_KEY)
  Read the API reference    ${address}/docs
  Domain, logs and backup   docs/deploying.md`);
}
