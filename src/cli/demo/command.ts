import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Game } from "../../rules/game/contract.ts";
import { verifyTranscript } from "../../rules/verify-transcript.ts";
import { Failure } from "../failure.ts";
import { findProject } from "../project/find.ts";
import { knownGames, UNKNOWN_GAME_HINT } from "../project/games.ts";
import { playAnyGame } from "./any-game.ts";
import { playJoust } from "./joust.ts";
import { demoClient, NAMES, say } from "./players.ts";

/** Plays the server's default game, and verifies the transcript. */
async function playOn(url: string, games: readonly Game[], save?: string): Promise<void> {
  const client = demoClient<Game[]>(url);
  const [ruleset] = (await client.rulesets({ limit: 1 })).items;
  if (!ruleset) throw new Failure(`${url} lists no rulesets.`);
  if (!games.some(({ id }) => id === ruleset.game)) {
    throw new Failure(`${url} hosts ${ruleset.game}, whose rules are not known here. ${UNKNOWN_GAME_HINT}`);
  }
  const match = ruleset.game === "joust" ? await playJoust(url) : await playAnyGame(url, ruleset);

  const { result, abortReason } = match.view;
  if (!result) throw new Failure(`The match was aborted (${abortReason}).`);
  say(`\n${result.winner ? `${NAMES[result.winner]} wins` : "A draw"} (${result.reason}).`);
  const transcript = await match.transcript();
  const verification = verifyTranscript(transcript, games);
  if (!verification.ok) throw new Failure(`Not verified. ${verification.fault}`);
  const { keyId, publicKey } = transcript.signature;
  const { items } = await client.signingKeys();
  if (!items.some((key) => key.publicKey === publicKey))
    throw new Failure(`Not verified. The server does not publish key ${keyId}.`);
  say(
    `Verified: ${transcript.steps.length} steps replayed, every commitment holds, and the server's key ${keyId} signed.`,
  );
  if (save) writeFileSync(save, `${JSON.stringify(transcript, null, 2)}\n`);
}

export async function demo(url: string | undefined, { save }: { save?: string }): Promise<void> {
  const project = findProject();
  const games = await knownGames(project);
  if (url) return playOn(url, games, save);
  const { startServer } = await import("../local/server.ts");
  const { defaultWorker, projectWorker } = await import("../local/worker.ts");
  const worker = project ? await projectWorker(project) : defaultWorker();
  const data = mkdtempSync(join(tmpdir(), "tiltyard-demo-"));
  process.once("exit", () => rmSync(data, { recursive: true, force: true, maxRetries: 3 }));
  const server = await startServer(worker, { host: "127.0.0.1", port: 0, data, rateLimits: true, quiet: true });
  try {
    await playOn(server.url, games, save);
  } finally {
    await server.stop();
  }
}
