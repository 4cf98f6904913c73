// `tiltyard deploy`. Every step is idempotent, so a second run continues from where the first stopped.
import { dirname, join, relative, sep } from "node:path";
import { GAMES } from "../../rules/games/index.ts";
import { checkForMissingLines } from "../config/missing-lines.ts";
import { type Config, readConfig } from "../config/read.ts";
import { EXIT, Failure, messageOf } from "../failure.ts";
import { isClone, packagePath } from "../package.ts";
import { findProject, type Project } from "../project/find.ts";
import { loadGames } from "../project/games.ts";
import { SECRETS } from "../secrets.ts";
import { chooseAccount } from "./account.ts";
import { databaseName, findOrCreateDatabase } from "./database.ts";
import { addressIn, waitForHealth } from "./health.ts";
import { deployedSecretNames, type PreparedSecrets, prepareSecrets } from "./secrets.ts";
import { checkEnvironment, checkSettings } from "./settings.ts";
import { upload } from "./upload.ts";
import { Wrangler } from "./wrangler.ts";

export interface DeployOptions {
  dryRun?: true;
  location?: string;
  url?: string;
  wait: number;
  config?: string;
}

async function step<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  console.log(`==> ${name}`);
  try {
    return await work();
  } catch (error) {
    throw new Failure(`\nStopped at "${name}". ${messageOf(error)}\n\nIt is safe to run this again.`);
  }
}

function defaultConfigFile(project: Project | null): string {
  if (project) return project.configFile;
  if (isClone() && (process.cwd() + sep).startsWith(packagePath(""))) return packagePath("wrangler.toml");
  throw new Failure(
    'There is nothing to deploy here. Run this in a clone of Tiltyard, or in a project made by "tiltyard init".',
    EXIT.usage,
  );
}

async function checkedConfig(file: string, project: Project | null): Promise<Config> {
  checkEnvironment();
  const config = readConfig(file);
  checkForMissingLines(config);
  databaseName(config);
  checkSettings(config, project ? await loadGames(project) : GAMES);
  return config;
}

async function dryRun(config: Config): Promise<void> {
  await step("Check the bundle", () => new Wrangler(config.path).run("show", ["deploy", "--dry-run"]));
  console.log(`\nNothing was sent. A real run would find or make the database ${databaseName(config)},`);
  console.log(`migrate it, make any missing secrets, deploy the Worker ${config.toml.name}, and wait for its health.`);
}

function reportSecrets({ pendingFile, markDeployed, operatorKey, toSend }: PreparedSecrets): void {
  if (!pendingFile) return;
  console.log(`\nThe new secrets are in ${markDeployed()}`);
  console.log("Cloudflare never shows them, so keep that file somewhere safe.");
  if (!operatorKey) return;
  const caveat = toSend.TILTYARD_OPERATOR_KEY ? "" : " (from an earlier run, unless you have set another since)";
  console.log(`Operator key${caveat}, shown this once: ${operatorKey}\n`);
}

function reportSuccess(address: string): void {
  console.log(`
Tiltyard is live at ${address}

  Play and verify a match   npx tiltyard demo ${address}
  Make an API key           npx tiltyard keys create NAME --scopes matches --url ${address}
                            (with the operator key in TILTYARD_OPERATOR_KEY)
  Read the API reference    ${address}/docs
  Domain, logs and backup   ${relative(".", packagePath("docs/guides/deploying.md"))}`);
}

export async function deploy(options: DeployOptions): Promise<void> {
  const project = (options.config && findProject(dirname(options.config))) || findProject();
  const configFile = options.config ?? defaultConfigFile(project);
  const config = await step("Check the settings", () => checkedConfig(configFile, project));
  // In `npm run deploy --dry-run`, with no "--" before the flag, npm takes the flag and sets this variable instead.
  if (options.dryRun || process.env.npm_config_dry_run === "true") return dryRun(config);

  const accountId = await step("Check the sign-in", () => chooseAccount(config));
  const wrangler = new Wrangler(config.path, accountId);
  const present = await step("List the secrets", () => deployedSecretNames(wrangler, config.toml.name));
  await step("Find the database", () =>
    findOrCreateDatabase(wrangler, config, { workerExists: present !== null, location: options.location }),
  );
  await step("Apply the migrations", () => wrangler.run("show", ["d1", "migrations", "apply", "DB", "--remote"]));

  const folder = join(dirname(config.path), ".deploy", accountId, config.toml.name);
  const missing = SECRETS.filter((name) => !present?.includes(name));
  const secrets = await step("Make any missing secrets", () => prepareSecrets(folder, missing));
  console.log(missing.length > 0 ? `${missing.join(", ")}: kept in ${secrets.pendingFile}` : "None is missing");
  const targets = await step("Deploy the code", () => upload(wrangler, folder, secrets.toSend));
  reportSecrets(secrets);

  const address = await step("Wait for health", async () => {
    const url = options.url ?? addressIn(targets);
    if (!url) throw new Error("The code is deployed, but Wrangler reports no plain address. Give one with --url.");
    await waitForHealth(url, options.wait);
    return url;
  });
  reportSuccess(address);
}
