import { describe, expect, test, vi } from "vitest";
import WebSocket from "ws";
import { clientHarness, dropReply, once, silence, WALK } from "./harness.ts";

const { device, duel } = clientHarness();

/** A WebSocket class that keeps its instances, with what each has sent. */
function recording() {
  const opened = [];
  class Recorded extends WebSocket {
    said = [];
    heard = [];
    constructor(url) {
      super(url);
      opened.push(this);
      this.on("message", (data) => this.heard.push(String(data)));
    }
    send(text) {
      this.said.push(text === "ping" ? text : JSON.parse(text));
      super.send(text);
    }
  }
  return Object.assign(Recorded, { opened });
}

function watching(match) {
  const views = [];
  const done = (async () => {
    for await (const view of match.watch()) views.push(view);
  })();
  return { views, done, reaches: (probe) => vi.waitFor(() => expect(probe(views.at(-1))).toBeTruthy(), 20_000) };
}

const reads = (rider) => rider.sent.filter(({ method }) => method === "GET");
const greeted = (Socket, you) =>
  vi.waitFor(() => expect(Socket.opened[0]?.heard.join()).toContain(`"you":${JSON.stringify(you)}`), 20_000);

test("a spectator follows a whole match on one socket, which is closed at the end", async () => {
  const { a, b } = await duel();
  const Socket = recording();
  const gallery = device({ WebSocket: Socket });
  const { views, done } = watching(await gallery.client.match(a.match.id));
  await greeted(Socket, null);
  await Promise.all([a.match.play(WALK), b.match.play(WALK)]);
  await b.match.resign();
  await done;

  expect(views.at(-1)).toMatchObject({ you: null, result: { winner: "a" } });
  // The first read, and one more if the socket was slow to open.
  expect(reads(gallery).length).toBeLessThanOrEqual(2);
  expect(Socket.opened).toHaveLength(1);
  expect(Socket.opened[0].readyState).toBeGreaterThan(WebSocket.OPEN);
});

test("a seat is never shown the spectator's view that its socket starts with, and resumes after a drop", async () => {
  const Socket = recording();
  const { a, b } = await duel({ clients: { a: { WebSocket: Socket } } });
  const { views, done, reaches } = watching(a.match);
  await greeted(Socket, "a");
  Socket.opened[0].terminate();
  const walking = b.match.play(WALK);
  await reaches((view) => view.step.commitments.b);
  await Promise.all([a.match.play(WALK), walking]);
  await b.match.resign();
  await done;

  expect(new Set(views.map(({ you }) => you))).toEqual(new Set(["a"]));
  expect(views.at(-1).result).toEqual({ winner: "a", reason: "resignation" });
});

test("where no socket gets through, long polls follow the match", async () => {
  class Blocked extends WebSocket {
    constructor(url) {
      super(url.replace("/socket", "/blocked"));
    }
  }
  const { a, b } = await duel({ clients: { a: { WebSocket: Blocked } } });
  const { views, done } = watching(a.match);
  await b.match.resign();
  await done;

  expect(views.at(-1)).toMatchObject({ you: "a", status: "finished" });
  expect(reads(a)).toHaveLength(1);
});

test("a socket that hangs as it connects is not waited for", async () => {
  let closed = false;
  class Hanging {
    addEventListener() {}
    close() {
      closed = true;
    }
  }
  const { a, b } = await duel({ clients: { a: { WebSocket: Hanging } } });
  const asked = [];
  a.tap = (_, send) => asked.push({ closed }) && send();
  await b.match.resign();
  await watching(a.match).done;

  expect([asked, closed]).toEqual([[{ closed: false }], true]);
});

test("aborting a watch closes its socket", async () => {
  const Socket = recording();
  const { a } = await duel({ clients: { a: { WebSocket: Socket } } });
  const leaving = new AbortController();
  const views = a.match.watch({ signal: leaving.signal });
  await views.next();
  const waiting = views.next();
  await greeted(Socket, "a");
  leaving.abort(new Error("left"));

  await expect(waiting).rejects.toThrow("left");
  expect(Socket.opened[0].readyState).toBeGreaterThan(WebSocket.OPEN);
});

describe("in a live step", () => {
  const FIGHTER = { strength: 20, dexterity: 20, focus: 20 };
  const WALKS = ["walk/n", "walk/e", "walk/s", "stop"];
  const puts = (rider) => rider.sent.filter(({ path }) => path.includes("/inputs/"));

  async function fight(options?) {
    const clients = { a: { staleMs: 60_000, ...options } };
    const { a, b } = await duel({ game: "arena", loadouts: { a: FIGHTER, b: FIGHTER }, clients });
    await Promise.all([a.match.play("ready"), b.match.play("ready")]);
    return a;
  }

  test("a countdown begins when both are ready, and the step does not open until it ends", async () => {
    const { a, b } = await duel({ game: "arena", loadouts: { a: FIGHTER, b: FIGHTER } });
    const during = [];
    a.match.countDownIn("ready", async () => void during.push((await b.match.refresh()).step));
    const views = await Promise.all([a.match.play("ready"), b.match.play("ready")]);

    const commitments = { a: expect.any(String), b: expect.any(String) };
    expect(during).toMatchObject([{ name: "ready", commitments }]);
    expect(views.map(({ step }) => step.name)).toEqual(["fight", "fight"]);
  });

  async function recorded({ match }) {
    await match.resign();
    return (await match.transcript()).timeline.flatMap(({ type, seq, move }) =>
      type === "input" ? [[seq, move]] : [],
    );
  }

  async function onTheSocket() {
    const Socket = recording();
    const a = await fight({ WebSocket: Socket });
    const watched = watching(a.match);
    await greeted(Socket, "a");
    return { a, socket: Socket.opened[0], done: watched.done };
  }

  test("inputs that are not awaited keep their order, and one whose reply is lost acts once", async () => {
    const a = await fight();
    a.tap = once("/inputs/1", dropReply);
    await Promise.all(WALKS.map((move) => a.match.play(move)));

    expect(puts(a)).toHaveLength(WALKS.length + 1);
    expect(await recorded(a)).toEqual(WALKS.map((move, i) => [i + 1, move]));
  });

  test("while watching, inputs and their refusals go by the socket", async () => {
    const { a, done } = await onTheSocket();

    expect((await a.match.play("smash")).state.fighters.a.action.skill).toBe("smash");
    await expect(a.match.play("counter")).rejects.toMatchObject({ code: "illegal_move" });
    expect(a.match.tick).toBeGreaterThanOrEqual(a.match.view.state.tick);
    expect([puts(a), await recorded(a)]).toEqual([[], [[1, "smash"]]]);
    await done;
  });

  test("inputs in flight when the socket drops are sent again, in order", async () => {
    const { a, socket, done } = await onTheSocket();
    const sending = WALKS.map((move) => a.match.play(move));
    socket.terminate();
    await Promise.all(sending);

    expect(puts(a)).toHaveLength(WALKS.length);
    expect(await recorded(a)).toEqual(WALKS.map((move, i) => [i + 1, move]));
    await done;
  });

  test("inputs held up by an outage are given up, and never played late", async () => {
    const a = await fight({ staleMs: 200 });
    a.tap = silence;
    const outcomes = await Promise.allSettled([...WALKS, ...WALKS].map((move) => a.match.play(move)));
    a.tap = (_, send) => send();

    expect(new Set(outcomes.map(({ reason }) => reason?.code))).toEqual(new Set(["unreachable"]));
    expect(puts(a).map(({ path }) => path)).not.toContainEqual(expect.stringMatching(/inputs\/8$/));
    expect(await recorded(a)).toEqual([]);
  });

  test("a restarted app goes on from its last number, and an input after the end is not an error", async () => {
    const a = await fight();
    await a.match.play("walk/n");
    const restarted = await a.client.match(a.match.id);
    await restarted.play("stop");

    expect(await recorded(a)).toEqual([
      [1, "walk/n"],
      [2, "stop"],
    ]);
    expect((await restarted.play("smash")).status).toBe("finished");
  });
});
