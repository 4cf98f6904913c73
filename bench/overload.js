// A bounded flood on loopback, with the limits on and off. Every refusal must say when to come back, and the server must recover.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { rounded } from "./figures.js";
import { newPairs, overHttp } from "./jousts.js";
import { Server, tiltyard, whileRunning } from "./server.js";
import { exchange, inLanes } from "./wire.js";

const FLOOD = { requests: 8000, atOnce: 500 };
const RECOVERY_SECONDS = 90;

/** Each request asks for a new match, which is the dearest thing that a caller can ask for. */
async function flood(server) {
  const [own, ...flooders] = await newPairs(server.url, 25);
  const answers = {};
  await inLanes(FLOOD.atOnce, FLOOD.requests, async (lane) => {
    const body = { loadout: { archetype: "duelist" } };
    const { status, headers } = await exchange(
      "POST",
      `${server.url}/v1/matches`,
      flooders[lane % flooders.length].a,
      body,
    ).catch(({ code }) => ({ status: code }));
    // A saturated local runtime resets some connections by itself. They are counted, and are no answer of the Worker's.
    const isFair =
      [201, "ECONNRESET"].includes(status) || ([429, 503].includes(status) && Number(headers["retry-after"]) > 0);
    assert.ok(isFair, `It answered ${status}`);
    answers[status] = (answers[status] ?? 0) + 1;
  });
  const from = performance.now();
  const plays = () =>
    overHttp({ server }, own, (work) => work()).then(
      () => true,
      () => false,
    );
  while (!(await plays())) {
    assert.ok(performance.now() - from < RECOVERY_SECONDS * 1000, "The server did not recover");
    await sleep(500);
  }
  return { ...answers, whole_match_after_s: rounded((performance.now() - from) / 1000) };
}

const rows = {};
for (const [name, command] of Object.entries({ "limits on": tiltyard([]), "limits off": tiltyard() })) {
  const server = new Server(command);
  rows[name] = await whileRunning([server], () => flood(server));
}
console.table(rows);
