#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import { portArgument, publicKeyArgument, urlArgument } from "./arguments.ts";
import { EXIT, Failure, messageOf, printable } from "./failure.ts";
import { VERSION } from "./package.ts";

// Each command is loaded when it is run, so that verify and --help start without Miniflare.
const program = new Command("tiltyard").description("A provably fair duel server.").version(VERSION).exitOverride();

const exitCodes = (...meanings: string[]) =>
  `\nExit codes:\n${meanings.map((text, code) => `  ${code}  ${text}`).join("\n")}`;

program
  .command("serve")
  .description("run a server on this machine")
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
  .command("demo")
  .description("have two clients play a narrated match, and verify it")
  .argument("[url]", "the server to play on; without one, a temporary server is started", urlArgument)
  .addOption(new Option("--url <url>", "the same as the argument").argParser(urlArgument))
  .option("--save <file>", "write the transcript to a file")
  .addHelpText("after", exitCodes("played and verified", "the match or its verification failed", "wrong usage"))
  .action(async (url, options) => (await import("./demo.ts")).demo(url ?? options.url, options));

program
  .command("verify")
  .description("replay a transcript, and check its commitments, ruleset and signature")
  .argument("<file|url>", "a transcript (offline; - for standard input), or a match's URL")
  .option("--key <hex>", "require this public key to be the one that signed", publicKeyArgument)
  .addHelpText("after", exitCodes("verified", "a fault, which is named", "wrong usage, or it could not be read"))
  .action(async (source, options) => (await import("./verify.ts")).verify(source, options));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT.usage);
  console.error(printable(messageOf(error)));
  process.exit(error instanceof Failure ? error.exitCode : EXIT.failed);
}
