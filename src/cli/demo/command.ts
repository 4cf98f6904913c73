import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Match, Tiltyard } from "../../client/index.ts";
import { verifyTranscript } from "../../rules/verify-transcript.ts";
import { Failure, printable } from "../failure.ts";
import { JoustCommentary } from "./joust-commentary.ts";

const RIDERS = { a: "Bradamante", b: "The Green Knight" };

/** What each rider means to do, step by step. The charger spends everything early, and the duelist makes her pay. */
const PLANS: Record<"a" | "b", Record<string, string[]>> = {
  a: {
    declare: ["fast/coup-fort", "fast/bris-de-garde", "slow/port-de-lance"],
    melee: ["guard-high", "riposte-step", "measured-cut"],
  },
  b: {
    declare: ["slow/coup-de-pointe", "standard/course-de-lance", "standard/coup-en-passant"],
    shift: ["course-de-lance"],
    melee: ["measured-cut", "overhand-cleave", "precision-thrust"],
  },
};

async function playPlan(match: Match, plan: Record<string, string[]>): Promise<void> {
  const left = structuredClone(plan);
  for (let step = await match.turn(); step; step = await match.turn()) {
    await match.play(left[step.name]?.shift() ?? step.legal?.[0] ?? "");
  }
}

const say = (line: string) => console.log(printable(line));

async function playOn(url: string, save?: string): Promise<void> {
  const client = (escrow?: boolean) => new Tiltyard({ url, escrow, retryForMs: 5000 });
  const [first, second, spectator] = [client(), client(false), client()];
  await Promise.all([first.signUp({ name: RIDERS.a }), second.signUp({ name: RIDERS.b })]);
  const lance = { rarity: "epic", secondary: "control" } as const;
  const a = await first.createMatch({ loadout: { archetype: "charger", gear: { lance } } });
  const b = await second.joinMatch(a.id, { archetype: "duelist" });
  say(`${RIDERS.a} (charger) meets ${RIDERS.b} (duelist) at ${url}/v1/matches/${a.id}`);
  say(`${RIDERS.a} sends her moves in escrow; ${RIDERS.b} commits, then reveals.\n`);

  const commentary = new JoustCommentary(RIDERS, (await spectator.ruleset(a.view.ruleset)).names);
  const narrate = async (match: Match) => {
    for await (const view of match.watch())
      if (view.game === "joust" && view.state) commentary.newLines(view.state).forEach(say);
  };
  await Promise.all([playPlan(a, PLANS.a), playPlan(b, PLANS.b), narrate(await spectator.match(a.id))]);

  const { result, abortReason } = a.view;
  if (!result) throw new Failure(`The match was aborted (${abortReason}).`);
  say(`\n${result.winner ? `${RIDERS[result.winner]} wins` : "A draw"} (${result.reason}).`);
  const transcript = await b.transcript();
  const verification = verifyTranscript(transcript);
  if (!verification.ok) throw new Failure(`Not verified. ${verification.fault}`);
  const { keyId, publicKey } = transcript.signature;
  const { items } = await spectator.signingKeys();
  if (!items.some((key) => key.publicKey === publicKey))
    throw new Failure(`Not verified. The server does not publish key ${keyId}.`);
  say(
    `Verified: ${transcript.steps.length} steps replayed, every commitment holds, and the server's key ${keyId} signed.`,
  );
  if (save) writeFileSync(save, `${JSON.stringify(transcript, null, 2)}\n`);
}

export async function demo(url: string | undefined, { save }: { save?: string }): Promise<void> {
  if (url) return playOn(url, save);
  const { startServer } = await import("../local/server.ts");
  const data = mkdtempSync(join(tmpdir(), "tiltyard-demo-"));
  process.once("exit", () => rmSync(data, { recursive: true, force: true, maxRetries: 3 }));
  const server = await startServer({ host: "127.0.0.1", port: 0, data, rateLimits: true, quiet: true });
  try {
    await playOn(server.url, save);
  } finally {
    await server.stop();
  }
}
