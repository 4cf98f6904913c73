// node test/released/data/recorder/main.js CHECKOUT
//
// Has the built checkout of a release fill a data folder, and stores that and its replies under the release's version.
//
// The server's clock is moved so that the test meets the same data on any date. Nearly everything happens in the past,
// so every deadline is already late, and is extended. Only what would expire, sign-in links and past deliveries,
// happens in the far future.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { startReceiver } from "../receiver.js";
import { closeAccounts, makeKeys, makePlayers } from "./accounts.js";
import { leaveRunning, leaveUnfinished, playEndings, playLadder, playRulesets } from "./matches.js";
import { readEverything } from "./reads.js";
import { Recording } from "./recording.js";
import { withServer } from "./server.js";
import { makeCup, playSwiss, startCup, uploadRoster } from "./tournaments.js";
import { deliverAndPause, makeWebhook, withBacklog } from "./webhook.js";

/** For results to reach histories, ratings and webhooks, which happens after a match has answered. */
const SETTLE_MS = 6000;

if (!process.argv[2]) throw new Error("Give the path of a built checkout of the release.");
const checkout = resolve(process.argv[2]);
const { version } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const target = fileURLToPath(new URL(`../releases/${version}`, import.meta.url));
if (existsSync(target)) throw new Error(`${version} is recorded already, and a recording is never replaced.`);

const scratch = mkdtempSync(join(tmpdir(), "tiltyard-release-"));
const data = join(scratch, "data");
const receiver = await startReceiver();
const api = new Recording();

function on(date, work) {
  return withServer({ checkout, scratch, data, date }, (url, operatorKey) => {
    api.url = url;
    api.tokens.operator = operatorKey;
    return work();
  });
}

try {
  await on("2025-01-01", async () => {
    await makeKeys(api);
    await makeWebhook(api, receiver);
    await makeCup(api);
  });
  await on("2200-01-01", async () => {
    await uploadRoster(api);
    await deliverAndPause(api, receiver);
    await sleep(SETTLE_MS);
  });
  await on("2025-01-02", async () => {
    await withBacklog(api, receiver, async () => {
      for (const part of [makePlayers, playRulesets, playEndings, playLadder, playSwiss, startCup]) await part(api);
      await sleep(SETTLE_MS);
      await closeAccounts(api);
      await leaveUnfinished(api);
      await sleep(SETTLE_MS);
    });
    await readEverything(api);
    await leaveRunning(api);
  });
  mkdirSync(target, { recursive: true });
  // The archive names no user of this machine.
  const anonymous = ["--owner=0", "--group=0", "--numeric-owner"];
  execFileSync("tar", ["-czf", join(target, "data.tar.gz"), ...anonymous, "-C", data, "."]);
  writeFileSync(join(target, "replies.json.gz"), gzipSync(JSON.stringify(api.saved, null, 1), { level: 9 }));
  console.log(`Recorded ${version}: ${api.saved.reads.length} replies.`);
} finally {
  receiver.stop();
  rmSync(scratch, { recursive: true, force: true });
}
