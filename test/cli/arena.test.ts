import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { Tiltyard } from "../../src/client/index.ts";
import { startServer, tiltyard } from "../support/server.ts";

test("in real time, a bot knocks out an idle player within a minute, and `tiltyard verify` accepts it", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const client = new Tiltyard({ url: server.url, WebSocket });
  await client.signUp({ name: "Idler" });
  const loadout = { strength: 20, dexterity: 20, focus: 20 };
  const match = await client.createMatch({ game: "arena", loadout, opponent: { bot: "novice" } });
  await match.play("ready");
  const health = [];
  for await (const { state } of match.watch()) health.push(state.fighters.a.health);

  expect([health[0], health.at(-1), match.view.result]).toEqual([15_000, 0, { winner: "b", reason: "knockout" }]);
  expect(match.view.state.tick).toBeLessThanOrEqual(60 * 20);
  expect(await tiltyard(["verify", `${server.url}/v1/matches/${match.id}`])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/arena, arena-full.*seat b won \(knockout\)/s),
  });
}, 180_000);
