// The largest single elimination and Swiss, from roster to champion on the local server, with a kill -9 halfway.
import assert from "node:assert/strict";
import { Tiltyard } from "../dist/client/index.js";
import { Server } from "./server.js";

const EVENTS = [
  { format: "single-elimination", size: 1024, matches: 1023 },
  { format: "swiss", size: 256, matches: 1024 },
];
const AT_ONCE = 16;

async function timed(work) {
  const from = performance.now();
  return [await work(), performance.now() - from];
}

async function inParallel(items, each) {
  const queue = items.values();
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (const item of queue) await each(item);
    }),
  );
}

async function run(server, { format, size, matches }) {
  const { url } = server;
  const { key } = await new Tiltyard({ url, key: server.operatorKey }).keys.create({
    name: "Bench",
    scopes: ["tournaments"],
  });
  const { tournaments } = new Tiltyard({ url, key });
  const { id } = await tournaments.create({ name: "Bench", format, joinSeconds: 3600 });
  const file = ["name", ...Array.from({ length: size }, (_, i) => `Rider ${i + 1}`)].join("\n");
  const [roster, rosterMs] = await timed(() => tournaments.uploadRoster(id, file));
  const riders = new Map();
  await inParallel(roster.items, async ({ player, link, row }) => {
    const client = new Tiltyard({ url });
    await client.signInWithLink(link);
    // Unrelated to the seeds, so that there are upsets.
    riders.set(player.id, { client, strength: (row * 7919) % 1031 });
  });

  const played = new Set();
  let restart = null;
  /** Both join, and the weaker resigns: the jousting itself is not what is measured here. */
  async function play({ a, b, matchIds: [matchId] }, beforeResigning) {
    const pair = [riders.get(a), riders.get(b)].sort((x, y) => x.strength - y.strength);
    const [weaker] = await Promise.all(pair.map(({ client }) => client.joinMatch(matchId)));
    beforeResigning?.();
    await weaker.resign();
    played.add(matchId);
    if (played.size >= matches / 2 - 40) restart ??= server.restart();
  }
  const seen = async (test) => {
    for await (const view of tournaments.watch(id, { signal: AbortSignal.timeout(120_000) }))
      if (test(view)) return view;
  };

  const began = performance.now();
  let [view, startMs] = await timed(() => tournaments.start(id));
  const steps = [startMs];
  for (let round = 1; view.status === "running"; round++) {
    const roundIn = ({ pairings }) => pairings.filter((pairing) => pairing.round === round);
    const [last, ...rest] = roundIn(await seen((each) => roundIn(each).every(({ matchIds }) => matchIds.length > 0)));
    await inParallel(rest, play);
    await restart;
    await seen((each) => roundIn(each).filter(({ status }) => status !== "finished").length === 1);
    // Timed from outside: from sending a round's last result until the next round, or the end, can be read.
    let sent = 0;
    await play(last, () => {
      sent = performance.now();
    });
    view = await seen(({ pairings }) => pairings.find((each) => each.id === last.id).status === "finished");
    steps.push(performance.now() - sent);
  }
  const seconds = (performance.now() - began) / 1000;

  const strongest = [...riders].sort(([, x], [, y]) => y.strength - x.strength)[0][0];
  assert.deepEqual([view.status, played.size, view.standings[0].player.id], ["finished", matches, strongest]);
  assert.ok(restart && view.pairings.every(({ decision }) => decision === "played"));
  const [roster_ms, start_ms, longest_pairing_ms] = [rosterMs, startMs, Math.max(...steps)].map(Math.round);
  return { format, size, matches, roster_ms, start_ms, longest_pairing_ms, total_s: Math.round(seconds) };
}

const results = [];
for (const event of EVENTS) {
  const server = await new Server().start();
  try {
    results.push(await run(server, event));
  } finally {
    await server.stop();
  }
}
console.table(results);
