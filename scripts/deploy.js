// `npm run deploy`. Until ready.js has run, it may import only what Node brings.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const HELP = `Usage: npm run deploy -- [options]

Deploys this clone to Cloudflare, or upgrades what is there. It is safe to run again. See docs/deploying.md.

Options:
  --dry-run          check the settings and the bundle, with no account and no network
  --location <hint>  where to make the database, if there is none: weur, eeur, apac, oc, wnam or enam
  --url <url>        where to check health; by default, the address that Wrangler reports
  --wait <seconds>   how long to wait for health (default: 120)
  --config <file>    a copy of wrangler.toml, for a second deployment
  -h, --help         show this

Exit codes:
  0  deployed and healthy, or the dry run passed
  1  a step failed, which is named
  2  wrong usage`;

function readOptions() {
  const { values } = parseArgs({
    options: {
      // Without the "--", npm keeps this flag for itself, and the deployment would be real.
      "dry-run": { type: "boolean", default: process.env.npm_config_dry_run === "true" },
      location: { type: "string" },
      url: { type: "string" },
      wait: { type: "string", default: "120" },
      config: { type: "string", default: fileURLToPath(new URL("../wrangler.toml", import.meta.url)) },
      help: { type: "boolean", short: "h" },
    },
  });
  if (!/^\d{1,5}$/.test(values.wait)) throw new Error("--wait takes a whole number of seconds.");
  if (values.url !== undefined && !(/^https?:\/\//i.test(values.url) && URL.canParse(values.url))) {
    throw new Error("--url takes an address, such as https://joust.example.com.");
  }
  return { ...values, dryRun: values["dry-run"], wait: Number(values.wait), url: values.url?.replace(/\/+$/, "") };
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\nSee "npm run deploy -- --help".`);
  process.exit(2);
}

if (options.help) console.log(HELP);
else {
  // The install must be real even in a dry run.
  delete process.env.npm_config_dry_run;
  await import("./ready.js");
  const { deploy } = await import("./deploy/steps.js");
  try {
    await deploy(options);
  } catch (error) {
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  }
}
