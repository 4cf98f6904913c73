import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { Tiltyard } from "../../src/client/index.ts";
import { startServer, temporaryFolder, tiltyard } from "../support/server.ts";

const AWAY_MS = 3000;

test("a bot knocks out an idle player within a minute of game time, across a kill -9, and it verifies", async () => {
  const data = temporaryFolder();
  let server = await startServer({ data });
  onTestFinished(() => server.stop());
  const client = new Tiltyard({ url: server.url, WebSocket });
  await client.signUp({ name: "Idler" });
  const loadout = { strength: 20, dexterity: 20, focus: 20 };
  const match = await client.createMatch({ game: "arena", loadout, opponent: { bot: "nash" } });
  const { zeroAt } = (await match.play("ready")).step.live;
  const views = [];
  let killed = false;
  for await (const view of match.watch()) {
    views.push(view);
    if (killed || view.state.fighters.a.health === view.state.fullHealth) continue;
    killed = true;
    await server.stop("SIGKILL");
    await sleep(AWAY_MS);
    server = await startServer({ data, port: server.port });
  }

  const health = views.map(({ state }) => state.fighters.a.health);
  expect(health).toEqual(health.toSorted((x, y) => y - x));
  expect([health.at(-1), match.view.result]).toEqual([0, { winner: "b", reason: "knockout" }]);
  expect(match.view.state.tick).toBeLessThanOrEqual(60 * 20);
  // Game time ran on for at most a second of the outage.
  expect(Date.parse(views.at(-2).step.live.zeroAt) - Date.parse(zeroAt)).toBeGreaterThanOrEqual(AWAY_MS - 1000);
  expect(await tiltyard(["verify", `${server.url}/v1/matches/${match.id}`])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/arena, arena-full.*seat b won \(knockout\)/s),
  });
}, 180_000);
