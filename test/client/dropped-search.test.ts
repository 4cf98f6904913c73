// Only a real server shows whether a closed connection reaches the Worker. That takes the flag enable_request_signal
// and, locally, the heartbeat.
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { ask } from "../../bench/wire.js";
import { PRESENT_MS } from "../../src/durable/player/tickets.ts";
import { startServer } from "../support/server.ts";

test("a ticket is paired during its long poll, but not 5 s after the connection has dropped", async () => {
  const { url, stop } = await startServer();
  onTestFinished(async () => void (await stop()));

  async function queue(ladder) {
    const { token } = await ask("POST", `${url}/v1/players`, null, { name: "Rider" });
    const ticket = await ask("POST", `${url}/v1/tickets`, token, { ladder, loadout: { archetype: "duelist" } });
    return { ...ticket, token };
  }

  async function search(ladder) {
    const { id, token } = await queue(ladder);
    const poll = request(`${url}/v1/tickets/${id}?wait=25`, {
      headers: { authorization: `Bearer ${token}`, "accept-encoding": "gzip, br" },
    });
    const reply = once(poll.end(), "response").then(async ([response]) => [response.statusCode, await json(response)]);
    reply.catch(() => undefined);
    return { poll, reply };
  }

  const [closed, open] = await Promise.all(["normalized", "geared"].map(search));
  await sleep(500);
  closed.poll.destroy();
  await sleep(PRESENT_MS + 200);
  const [late, inTime] = await Promise.all(["normalized", "geared"].map(queue));
  expect([late.status, inTime.status]).toEqual(["waiting", "matched"]);
  expect(await open.reply).toMatchObject([200, { status: "matched", matchId: inTime.matchId }]);
});
