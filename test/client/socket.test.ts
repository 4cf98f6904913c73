import { expect, test, vi } from "vitest";
import WebSocket from "ws";
import { stable, WALK } from "./stable.ts";

const { device, duel } = stable();

/** A WebSocket class that keeps its instances, with what each has sent. */
function recording() {
  const opened = [];
  class Recorded extends WebSocket {
    said = [];
    constructor(url) {
      super(url);
      opened.push(this);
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
const seated = (Socket, count = 1) =>
  vi.waitFor(() => expect(Socket.opened[count - 1]?.said[0]?.type).toBe("auth"), 20_000);

test("a spectator follows a whole match on one socket, which is closed at the end", async () => {
  const { a, b } = await duel();
  const Socket = recording();
  const gallery = device({ WebSocket: Socket });
  const { views, done } = watching(await gallery.client.match(a.match.id));
  await Promise.all([a.match.play(WALK), b.match.play(WALK)]);
  await b.match.resign();
  await done;

  expect(views.at(-1)).toMatchObject({ you: null, result: { winner: "a" } });
  expect([reads(gallery).length, Socket.opened.length]).toEqual([1, 1]);
  expect(Socket.opened[0].readyState).toBeGreaterThan(WebSocket.OPEN);
});

test("a seat is never shown the spectator's view that its socket starts with, and resumes after a drop", async () => {
  const Socket = recording();
  const { a, b } = await duel({ clients: { a: { WebSocket: Socket } } });
  const { views, done, reaches } = watching(a.match);
  await seated(Socket);
  Socket.opened[0].terminate();
  const walking = b.match.play(WALK);
  await reaches((view) => view.step.commitments.b);
  await Promise.all([a.match.play(WALK), walking]);
  await b.match.resign();
  await done;

  expect(new Set(views.map(({ you }) => you))).toEqual(new Set(["a"]));
  expect(views.at(-1).result).toEqual({ winner: "a", reason: "resignation" });
});

test("where no socket gets through, held requests follow the match", async () => {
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

test("aborting a watch closes its socket", async () => {
  const Socket = recording();
  const { a } = await duel({ clients: { a: { WebSocket: Socket } } });
  const leaving = new AbortController();
  const views = a.match.watch({ signal: leaving.signal });
  await views.next();
  const waiting = views.next();
  await seated(Socket);
  leaving.abort(new Error("left"));

  await expect(waiting).rejects.toThrow("left");
  expect(Socket.opened[0].readyState).toBeGreaterThan(WebSocket.OPEN);
});
