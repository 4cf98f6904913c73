import { describe, expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { Tiltyard } from "../../src/client/index.ts";
import { startServer, temporaryFolder } from "../support/server.ts";
import { clientHarness, DUELIST, dropReply, once } from "./harness.ts";

const { device, rider } = clientHarness();

const eventually = (check) => vi.waitFor(check, 20_000);

/** A WebSocket class that keeps its instances, with what each has sent. */
function recording(edit = (url) => url) {
  const opened = [];
  class Recorded extends WebSocket {
    said = [];
    constructor(url, protocols) {
      super(edit(url), protocols);
      opened.push(this);
    }
    send(text) {
      this.said.push(text);
      super.send(text);
    }
  }
  return Object.assign(Recorded, { opened });
}

async function following(client, after?) {
  const leaving = new AbortController();
  const feed = client.events({ after, signal: leaving.signal });
  const seen = [];
  await feed.live();
  const ended = (async () => {
    for await (const event of feed) seen.push(event.matchId ?? event.type);
  })().catch((error) => error);
  const leave = () => {
    leaving.abort(new Error("left"));
    return ended;
  };
  onTestFinished(leave);
  return { feed, seen, ended, leave };
}

async function invite({ id }, from?) {
  const client = from ?? (await rider()).client;
  return (await client.createMatch({ loadout: DUELIST, opponent: { player: id } })).id;
}

test("one socket carries the events, acknowledges them, and is closed by an abort", async () => {
  const Socket = recording();
  const phone = await rider({ WebSocket: Socket });
  const { feed, seen, leave } = await following(phone.client);
  const id = await invite(phone.profile);
  await eventually(() => expect(seen).toEqual([id]));

  expect(Socket.opened.map(({ said }) => said)).toEqual([[JSON.stringify({ type: "ack", next: feed.cursor })]]);
  expect(phone.sent.map(({ path }) => path)).toEqual(["/v1/players"]);
  expect((await leave()).message).toBe("left");
  expect(Socket.opened[0].readyState).toBeGreaterThan(WebSocket.OPEN);
});

test("a quiet socket is pinged, and replaced if it does not answer", async () => {
  const Socket = recording();
  const phone = await rider({ WebSocket: Socket });
  const timers = vi.spyOn(globalThis, "setTimeout");
  const fire = (ms) => timers.mock.calls.findLast((call) => call[1] === ms)[0]();
  const { seen } = await following(phone.client);
  Socket.opened[0].pause();
  const id = await invite(phone.profile);
  fire(25_000);
  expect(Socket.opened[0].said).toEqual(["ping"]);
  fire(5000);

  await eventually(() => expect([seen, Socket.opened.length]).toEqual([[id], 2]));
  Socket.opened[0].terminate();
});

test("where sockets keep failing, long polls take over, and a lost reply loses nothing", async () => {
  const Socket = recording((url) => url.replace("/socket", "/blocked"));
  const phone = await rider({ WebSocket: Socket });
  const requests = vi.spyOn(phone.client.session, "request");
  const { seen } = await following(phone.client);
  phone.tap = once("/events", dropReply);
  const ids = [await invite(phone.profile)];
  await eventually(() => expect(requests.mock.lastCall[2].query.wait).toBe(55));
  ids.push(await invite(phone.profile));

  await eventually(() => expect(seen).toEqual(ids));
  expect(Socket.opened).toHaveLength(3);
});

test("a cursor stored in the middle of a page goes on with the next event", async () => {
  const { client, profile } = await rider();
  const start = (await client.eventPage()).next;
  const ids = [await invite(profile), await invite(profile), await invite(profile)];
  await eventually(async () => expect((await client.eventPage({ after: start })).items).toHaveLength(3));
  const seen = [];
  let after = start;
  for (const [index] of ids.entries()) {
    expect((await client.eventPage({ after })).items.map(({ matchId }) => matchId)).toEqual(ids.slice(index));
    const feed = client.events({ after });
    for await (const event of feed) {
      seen.push(event.matchId);
      break;
    }
    after = feed.cursor;
  }
  expect(seen).toEqual(ids);
  expect(await client.eventPage({ after })).toEqual({ items: [], next: after, missed: false });
});

describe.each([
  ["by socket", WebSocket],
  ["by long poll", false],
])("%s", (_, Socket) => {
  test("a cursor that is too old is told so, once", async () => {
    const { client, profile } = await rider({ WebSocket: Socket });
    const { seen } = await following(client, "1");
    const id = await invite(profile);
    await eventually(() => expect(seen).toEqual(["missed", id]));
  });

  test("a sign-in that is revoked ends the feed with the reason", async () => {
    const { client } = await rider({ WebSocket: Socket });
    const { ended } = await following(client);
    const other = device().client;
    await other.signIn(await client.refreshToken());
    await other.signOutEverywhere();
    expect(await ended).toMatchObject({ code: "unauthenticated" });
  });

  test("a bad cursor is refused", async () => {
    const { client } = await rider({ WebSocket: Socket });
    await expect(client.events({ after: "yesterday" }).live()).rejects.toMatchObject({ code: "invalid_request" });
  });
});

test("no event is lost or doubled across a restart that outlasts the retries and the token", async () => {
  const data = temporaryFolder();
  let server = await startServer({ data, args: ["--no-rate-limits"] });
  onTestFinished(() => server.stop());
  const host = new Tiltyard({ url: server.url });
  await host.signUp({ name: "Host" });
  const followers = await Promise.all(
    [WebSocket, false].map(async (Socket) => {
      const client = new Tiltyard({ url: server.url, WebSocket: Socket, retryForMs: 0 });
      return { profile: await client.signUp({ name: "Guest" }), ids: [], ...(await following(client)) };
    }),
  );
  async function inviteAll() {
    for (const { profile, ids } of followers) ids.push(await invite(profile, host));
    for (const { seen, ids } of followers) await eventually(() => expect(seen).toEqual(ids));
  }
  await inviteAll();
  await server.stop();
  const { now } = Date;
  vi.spyOn(Date, "now").mockImplementation(() => now() + 16 * 60_000);
  server = await startServer({ data, port: server.port, args: ["--no-rate-limits"] });
  await inviteAll();
  await inviteAll();
});
