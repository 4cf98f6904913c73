#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import {
  countArgument,
  listArgument,
  notAFlagArgument,
  portArgument,
  publicKeyArgument,
  secondsArgument,
  urlArgument,
  waitArgument,
} from "./arguments.ts";
import { EXIT, Failure, messageOf, printable } from "./failure.ts";
import { MANIFEST } from "./package.ts";

// Each command is loaded when it is run, so that verify and --help start without Miniflare.
const program = new Command("tiltyard")
  .description("A provably fair duel server.")
  .version(MANIFEST.version)
  .exitOverride();

const exitCodes = (...meanings: string[]) =>
  `\nExit codes:\n${meanings.map((text, code) => `  ${code}  ${text}`).join("\n")}`;

program
  .command("init")
  .description("make a project that hosts games of your own")
  .argument("<folder>", "a new or empty folder")
  .addHelpText("after", exitCodes("made", "the folder is not empty, or cannot be written", "wrong usage"))
  .action(async (folder) => (await import("./init/command.ts")).init(folder));

program
  .command("serve")
  .description("run a server on this machine: the project's if you are in one, or else the default")
  .option("--port <number>", "the port; 0 takes any free one", portArgument, 8787)
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .option("--data <folder>", "where matches, players and secrets are kept", ".tiltyard")
  .option("--no-rate-limits", "lift rate limits and quotas")
  .addHelpText(
    "after",
    "\nThe operator key is TILTYARD_OPERATOR_KEY if that is set; otherwise one is made and printed.",
  )
  .addHelpText("after", exitCodes("stopped by a signal", "could not start, or the runtime died", "wrong usage"))
  .action(async (options) => (await import("./serve.ts")).serve(options));

program
  .command("deploy")
  .description("deploy this project or clone to Cloudflare, or upgrade it there; it is safe to run again")
  .option("--dry-run", "check the settings and the bundle, with no account and no network")
  .option("--location <hint>", "where to make a new database: weur, eeur, apac, oc, wnam or enam", notAFlagArgument)
  .option("--url <url>", "where to check health; by default, the address that Wrangler reports", urlArgument)
  .option("--wait <seconds>", "how long to wait for health", waitArgument, 120)
  .option("--config <file>", "a copy of wrangler.toml, for a second deployment", notAFlagArgument)
  .addHelpText(
    "after",
    exitCodes("deployed and healthy, or the dry run passed", "a step failed, which is named", "wrong usage"),
  )
  .action(async (options) => (await import("./deploy/command.ts")).deploy(options));

program
  .command("demo")
  .description("have two clients play a match of the server's default game, and verify it")
  .argument("[url]", "the server to play on; without one, a temporary server is started", urlArgument)
  .addOption(new Option("--url <url>", "the same as the argument").argParser(urlArgument))
  .option("--save <file>", "write the transcript to a file")
  .addHelpText("after", exitCodes("played and verified", "the match or its verification failed", "wrong usage"))
  .action(async (url, options) => (await import("./demo/command.ts")).demo(url ?? options.url, options));

const withServer = (command: Command) =>
  command
    .option("--url <url>", "the server", urlArgument, "http://127.0.0.1:8787")
    .option("--data <folder>", "a local server's data, which holds its operator key", ".tiltyard");

const OPERATOR_KEY_HELP =
  "\nThe operator key is TILTYARD_OPERATOR_KEY if that is set; otherwise it is read from the data folder.";

const KEYS_HELP = `${OPERATOR_KEY_HELP}
${exitCodes("done", "the server refused, or did not answer", "wrong usage, or no operator key")}`;

const keys = program
  .command("keys")
  .description("make, list, rotate and revoke API keys")
  .addHelpText("after", KEYS_HELP);

const keysCommand = (name: string, description: string) =>
  withServer(keys.command(name).description(description))
    .option("--json", "print JSON")
    .addHelpText("after", KEYS_HELP);

keysCommand("create", "make a key, and print it once")
  .argument("<name>", "whose it is, or what it is for")
  .requiredOption("--scopes <list>", "any of matches, tournaments, webhooks and players, with commas", listArgument)
  .action(async (name, options) => (await import("./keys.ts")).create(name, options));

keysCommand("list", "list every key, with its last use").action(async (options) =>
  (await import("./keys.ts")).list(options),
);

keysCommand("rotate", "give a key a new secret; it keeps all that it owns")
  .argument("<id>", "the key's id")
  .option("--overlap <seconds>", "how long the old secret still works; 0 if it has leaked", secondsArgument, 86_400)
  .action(async (id, options) => (await import("./keys.ts")).rotate(id, options));

keysCommand("revoke", "revoke a key at once and permanently, and delete its webhooks")
  .argument("<id>", "the key's id")
  .action(async (id, options) => (await import("./keys.ts")).revoke(id, options));

withServer(program.command("listen").description("receive webhooks on this machine, and verify and print them"))
  .option("--key <key>", "register as this API key or player's token, and not as the operator")
  .option("--events <list>", "register for these types only, with commas", listArgument)
  .addOption(
    new Option("--secret <secret>", "register nothing, and verify with an endpoint's secret").conflicts([
      "url",
      "data",
      "key",
      "events",
    ]),
  )
  .option("--port <number>", "the port; by default 8788 with --secret, and otherwise any free one", portArgument)
  .option("--json", "print each event as one line of JSON")
  .addHelpText(
    "after",
    `\nWithout --secret it registers an endpoint with a local server, and deletes it on exit.${OPERATOR_KEY_HELP}`,
  )
  .addHelpText(
    "after",
    exitCodes("stopped by a signal", "could not listen, register or delete its endpoint", "wrong usage, or no key"),
  )
  .action(async (options) => (await import("./listen.ts")).listen(options));

const operatorCommand = (name: string, description: string, ...exits: string[]) =>
  withServer(program.command(name).description(description)).addHelpText(
    "after",
    `${OPERATOR_KEY_HELP}\n${exitCodes(...exits)}`,
  );

operatorCommand(
  "backup",
  "copy a running server's database, players, matches, tournaments and webhooks into a file",
  "written",
  "not written, or written without some objects, which are listed",
  "wrong usage, no operator key, or the file exists or cannot be made",
)
  .argument("<file>", "a new file; it will hold secrets")
  .action(async (file, options) => (await import("./backup/backup.ts")).backup(file, options));

operatorCommand(
  "restore",
  "load a backup into an empty server; run it again to resume",
  "restored, now or before, or the check passed",
  "the server refused or did not answer, or some objects kept data of their own",
  "wrong usage, no operator key, or the file is not an intact backup",
)
  .argument("<file>", 'a file made by "tiltyard backup"')
  .option("--check", "only check that the file is intact, with no server")
  .option("--new-secrets", "go on although the server's token secret or signing key is not the backup's")
  .action(async (file, options) => (await import("./backup/restore.ts")).restore(file, options));

operatorCommand(
  "rebuild",
  "rebuild the database's profiles and rankings from the players' own objects",
  "rebuilt",
  "the server refused or did not answer, or a named player does not exist",
  "wrong usage, or no operator key",
)
  .option("--cursor <cursor>", "resume from a point that an earlier run printed", notAFlagArgument)
  .addOption(
    new Option("--players <ids>", "only these, and opponents of theirs whom the database lacks; with commas")
      .argParser(listArgument)
      .conflicts("cursor"),
  )
  .action(async (options) => (await import("./backup/rebuild.ts")).rebuild(options));

program
  .command("verify")
  .description("replay a transcript, and check its commitments, ruleset and signature")
  .argument("<file|url>", "a transcript (offline; - for standard input), or a match's URL")
  .option("--key <hex>", "require this public key to be the one that signed", publicKeyArgument)
  .addHelpText("after", exitCodes("verified", "not verified, and it says why", "wrong usage, or it could not be read"))
  .action(async (source, options) => (await import("./verify.ts")).verify(source, options));

const BALANCE_MODES = ["page", "loadouts", "worth", "pairs", "search", "fit"];

function balanceMode(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts(BALANCE_MODES.filter((mode) => mode !== option.name()));
}

program
  .command("analyse")
  .alias("analyze")
  .description("give each rider's chances after every step of a joust, and the decisions that cost most")
  .argument("<file|url>", "a transcript (offline; - for standard input), or a match's URL")
  .option("--exact", "take longer, to solve the first passes and not estimate them")
  .option("--json", "print JSON")
  .addHelpText(
    "after",
    exitCodes("analysed", "it is not a joust, never began or does not verify", "wrong usage, or it could not be read"),
  )
  .action(async (source, options) => (await import("./analyse/command.ts")).analyse(source, options));

program
  .command("balance")
  .description("solve a joust ruleset, say how fair it is with or without gear, and search for fairer numbers")
  .option(
    "--ruleset <id|file|url>",
    "a built-in ruleset, a stored one's URL, or a JSON file with one in full or as {base, changes}",
    "classic",
  )
  .option("--json", "print JSON")
  .addOption(
    new Option("--precision <level>", "which solver to use; the quickest is rough").choices([
      "rough",
      "close",
      "exact",
    ]),
  )
  .addOption(balanceMode("--page <file>", "also write a web page with a heat map"))
  .addOption(balanceMode("--loadouts <file>", "solve the loadouts in a JSON object of {name: loadout}"))
  .addOption(balanceMode("--worth", "say what each slot, rarity and secondary is worth"))
  .addOption(
    balanceMode("--pairs <count>", "solve pairs that a geared ladder would match").argParser(countArgument(1, 1000)),
  )
  .addOption(balanceMode("--search <steps>", "search for fairer numbers").argParser(countArgument(1, 100_000)))
  .addOption(
    balanceMode("--fit <pairs>", "fit the strength that a geared ladder pairs by").argParser(countArgument(40, 10_000)),
  )
  .option("--out <file>", "where --search or --fit writes the new ruleset", notAFlagArgument)
  .addHelpText(
    "after",
    exitCodes(
      "solved",
      "the ruleset or a loadout is refused, or too hard to solve",
      "wrong usage, or a file could not be read or written",
    ),
  )
  .action(async (options) => (await import("./balance/command.ts")).balance(options));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT.usage);
  console.error(printable(messageOf(error)));
  process.exit(error instanceof Failure ? error.exitCode : EXIT.failed);
}
