import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { commitmentOf, memoryStore } from "../../src/client/index.ts";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { clientHarness, commitAndLeave, dropReply, forging, once, silence, VECTORS, WALK } from "./harness.ts";

const { device, duel } = clientHarness();

const vectorNamed = (name) => VECTORS.find((vector) => vector.name === name);
const JOUSTS = { "an open": vectorNamed("classic-critical-a-2"), "a sealed": vectorNamed("scaled-exact-unseat-2") };

const movesOf = (vector, seat) => vector.steps.flatMap(({ moves }) => moves[seat] ?? []);
const puts = (rider) => rider.sent.filter(({ method }) => method === "PUT");
const walk = (...riders) => Promise.all(riders.map(({ match }) => match.play(WALK)));

async function ride(vector, { a, b }) {
  await Promise.all(
    Object.entries({ a, b }).map(async ([seat, { match }]) => {
      for (const move of movesOf(vector, seat)) await match.play(move);
    }),
  );
}

function duelOf({ loadouts, ruleset }, terms) {
  return duel({ loadouts, ruleset, ...terms });
}

function mapStore(items) {
  return {
    getItem: async (key) => items.get(key) ?? null,
    setItem: (key, value) => sleep(20).then(() => items.set(key, value)),
    removeItem: async (key) => items.delete(key),
  };
}

describe.each(Object.entries(JOUSTS))("a joust with %s shift and a melee", (_, vector) => {
  test.each([true, false])("ends as its vector does, and verifies (escrow: %s)", async (escrow) => {
    const { a, b } = await duelOf(vector, { escrow });
    await ride(vector, { a, b });
    for (const { match } of [a, b]) {
      expect(match.view.result).toEqual(vector.result);
      expect(match.view.state.score.a).toBeCloseTo(vector.score.a, 3);
      expect(await match.turn()).toBeNull();
      expect(verifyTranscript(await match.transcript()).ok).toBe(true);
    }
  });

  test("takes one request for each decision with escrow", async () => {
    const { a, b } = await duelOf(vector);
    await ride(vector, { a, b });
    expect(a.sent.map(({ method }) => method)).toEqual(movesOf(vector, "a").map(() => "PUT"));
    expect(b.sent.map(({ method }) => method)).toEqual(movesOf(vector, "b").map(() => "PUT"));
  });

  test("ends the same when the first reply to every move is lost", async () => {
    const { a, b } = await duelOf(vector, { clients: { a: { escrow: false } } });
    for (const rider of [a, b]) {
      const tried = new Set();
      rider.tap = (request, send) =>
        tried.has(request.path) ? send() : tried.add(request.path) && dropReply(request, send);
    }
    await ride(vector, { a, b });
    expect([a.match.view.result, b.match.view.result]).toEqual([vector.result, vector.result]);
  });
});

describe("salts", () => {
  test("a client that declines escrow keeps its move from the server until the reveal", async () => {
    const { a, b } = await duel({ clients: { a: { escrow: false } } });
    await walk(a, b);
    expect(puts(a).map(({ body }) => Object.keys(body))).toEqual([["commitment"], ["move", "salt"]]);
  });

  test("a salt is in the store before its commitment is sent, and gone when the match is over", async () => {
    const items = new Map();
    const stored = () => [...items.values()].join();
    const { a, b } = await duel({ clients: { a: { store: mapStore(items) } } });
    let storedWhenSent = null;
    a.tap = once("/commitment", (_, send) => {
      storedWhenSent = stored();
      return send();
    });
    await walk(a, b);
    const { salt } = puts(a)[0].body;
    expect(storedWhenSent).toContain(salt);
    await a.match.resign();
    expect(stored()).not.toContain(salt);
  });

  test("nothing is sent if the salt cannot be saved", async () => {
    const { a } = await duel({ escrow: false });
    a.store.setItem = () => Promise.reject(new Error("The disk is full"));
    await expect(a.match.play(WALK)).rejects.toThrow("The disk is full");
    expect(a.sent).toEqual([]);
  });

  test("a restarted app finds its match, step, deadline and commitment from its store alone, and reveals", async () => {
    const { a, b } = await duel({ escrow: false });
    await commitAndLeave(a, WALK);
    const { commitment } = puts(a)[0].body;

    const { client } = device({ store: a.store });
    const { matches } = await client.me();
    expect(matches).toMatchObject([{ id: a.match.id, you: "a", step: { number: 1, commitments: { a: commitment } } }]);
    const match = await client.match(matches[0].id);
    expect(match.view.step.deadline).toBe(a.match.view.step.deadline);
    expect(match.msLeft).toBeGreaterThan(0);
    const [next] = await Promise.all([match.turn(), b.match.play(WALK)]);
    expect(next.number).toBe(2);
    expect(b.match.view.reveals).toContainEqual(expect.objectContaining({ seat: "a", move: WALK, commitment }));
  });

  test("a second handle on a match reveals what the first committed", async () => {
    const { a, b } = await duel({ escrow: false });
    const second = await a.client.match(a.match.id);
    await commitAndLeave(a, WALK);
    await second.refresh();
    const [next] = await Promise.all([second.turn(), b.match.play(WALK)]);
    expect(next.number).toBe(2);
  });

  test("a second handle's refused move does not cost the first its salt", async () => {
    const { a, b } = await duel({ escrow: false });
    const second = await a.client.match(a.match.id);
    await commitAndLeave(a, WALK);
    await expect(second.play("fast/coup-fort")).rejects.toMatchObject({ code: "already_committed" });
    const restarted = await device({ store: a.store }).client.match(a.match.id);
    await Promise.all([restarted.turn(), b.match.play(WALK)]);
    expect(restarted.view.reveals).toContainEqual(expect.objectContaining({ seat: "a", move: WALK }));
  });

  test("a device that did not commit says that it has no salt", async () => {
    const { a, b } = await duel({ escrow: false });
    await commitAndLeave(a, WALK);
    const waiting = b.match.play(WALK);
    const { client } = device({ store: memoryStore() });
    await client.signIn(await a.client.refreshToken());
    const match = await client.match(a.match.id);
    await expect(match.turn()).rejects.toMatchObject({ code: "salt_lost" });
    await Promise.all([match.resign(), waiting]);
  });
});

describe("a bad network", () => {
  test("a move that gets no answer is sent again, unchanged, before the deadline", async () => {
    const { a, b } = await duel({ stepSeconds: 4, joinSeconds: 4 });
    a.tap = once("/commitment", silence);
    await walk(a, b);
    expect(a.match.view).toMatchObject({ status: "active", step: { number: 2 } });
    expect(puts(a)[1].body).toEqual(puts(a)[0].body);
  });

  test("a network slower than the first attempt allows still gets its reply through", async () => {
    const { a, b } = await duel({ stepSeconds: 1, reserveSeconds: 60, clients: { a: { retryForMs: 8000 } } });
    a.tap = async (request, send) => {
      const response = await send();
      await sleep(1000, undefined, { signal: request.signal });
      return response;
    };
    await walk(a, b);
    expect(a.match.view.step.number).toBe(2);
  });
});

describe("foul play", () => {
  const OTHER = "fast/coup-de-pointe";
  const FOUL = { code: "foul_play" };
  const revealOfB = (view) => view.reveals?.find(({ seat }) => seat === "b");

  const forgeries = {
    "a reveal that does not open its commitment": (view) => {
      if (revealOfB(view)) revealOfB(view).move = OTHER;
    },
    "a commitment swapped for one that its reveal opens": (view) => {
      const reveal = revealOfB(view);
      if (!reveal) return;
      reveal.move = OTHER;
      reveal.commitment = commitmentOf(view.id, 1, "b", reveal);
    },
    "a commitment that is never opened": (view) => {
      view.reveals = view.reveals.filter(({ seat }) => seat !== "b");
    },
    "a swapped loadout": (view) => {
      if (revealOfB(view)) view.seats.b.loadoutCommitment = "0".repeat(64);
    },
  };

  test.each(Object.entries(forgeries))("%s is refused", async (_, edit) => {
    const { a, b } = await duel({ escrow: false });
    a.tap = forging(edit);
    await Promise.all([expect(a.match.play(WALK)).rejects.toMatchObject(FOUL), b.match.play(WALK)]);
    expect(a.match.view.reveals).toEqual([]);
  });

  test("a swap of the player's own escrowed move is refused, though no view showed its commitment", async () => {
    const { a, b } = await duel();
    await commitAndLeave(b, WALK);
    a.tap = forging(({ id, reveals }) => {
      const reveal = reveals.find(({ seat }) => seat === "a");
      reveal.move = OTHER;
      reveal.commitment = commitmentOf(id, 1, "a", reveal);
    });
    await expect(a.match.play(WALK)).rejects.toMatchObject(FOUL);
  });

  test.each([
    ["another result", (transcript) => Object.assign(transcript.result, { winner: "a" })],
    ["another loadout", (transcript) => Object.assign(transcript.seats.b.loadout, { archetype: "bulwark" })],
    ["its last steps left out", (transcript) => transcript.steps.splice(0)],
  ])("a transcript with %s is refused", async (_, edit) => {
    const { a, b } = await duel();
    await walk(a, b);
    await a.match.resign();
    await a.match.transcript();
    a.tap = forging(edit);
    await expect(a.match.transcript()).rejects.toMatchObject(FOUL);
  });

  test("a transcript with other commitments than those seen is refused", async () => {
    const { a, b } = await duel();
    await walk(a, b);
    await a.match.resign();
    a.tap = forging(({ id, steps: [{ moves }] }) => {
      moves.b.move = OTHER;
      moves.b.commitment = commitmentOf(id, 1, "b", moves.b);
    });
    await expect(a.match.transcript()).rejects.toMatchObject(FOUL);
  });
});

describe("a match", () => {
  test("refuses an illegal move before sending it, and names the legal ones", async () => {
    const { a, b } = await duel({ escrow: false });
    const refusal = { code: "illegal_move", message: expect.stringContaining(WALK) };
    await expect(a.match.play("guard-high")).rejects.toMatchObject(refusal);
    expect(a.sent).toEqual([]);
    await walk(a, b);
    expect(a.match.view.step.number).toBe(2);
  });

  test("gives the result to a player whose opponent resigned while they thought", async () => {
    const { a, b } = await duel();
    await b.match.resign();
    expect((await a.match.play(WALK)).result).toEqual({ winner: "a", reason: "resignation" });
    expect(a.match).toMatchObject({ over: true, msLeft: null });
  });

  test("gives both seats the same rematch, with their loadouts unless they bring another", async () => {
    const { a, b } = await duel();
    await a.match.resign();
    const first = await a.match.rematch();
    const second = await b.match.rematch({ archetype: "bulwark" });
    expect(first.id).not.toBe(a.match.id);
    expect(first.view.loadout.archetype).toBe("duelist");
    expect(second.view).toMatchObject({ id: first.id, status: "active", loadout: { archetype: "bulwark" } });
  });

  test("is watched in rising versions to its end, by a spectator who cannot play", async () => {
    const vector = JOUSTS["an open"];
    const { a, b } = await duelOf(vector);
    const gallery = await device().client.match(a.match.id);
    await expect(gallery.play(WALK)).rejects.toMatchObject({ code: "forbidden" });
    const views = [];
    const watch = async () => {
      for await (const view of gallery.watch()) views.push(view);
    };
    await Promise.all([watch(), ride(vector, { a, b })]);
    const versions = views.map(({ version }) => version);
    expect(versions).toEqual([...new Set(versions)].sort((x, y) => x - y));
    expect([views[0].status, views.at(-1).result]).toEqual(["active", vector.result]);
  });

  test("notifies a listener of each newer view until it is stopped", async () => {
    const { a, b } = await duel();
    const heard = [];
    const stop = a.match.onView(({ step }) => heard.push(step?.number));
    await walk(a, b);
    await a.match.refresh();
    stop();
    await a.match.resign();
    expect(heard).toEqual([2]);
  });

  test("stops waiting when its signal aborts, and can be resumed", async () => {
    const { a, b } = await duel({ escrow: false });
    await commitAndLeave(a, WALK);
    await a.match.refresh();
    const timedOut = { name: "TimeoutError" };
    await expect(a.match.turn({ signal: AbortSignal.timeout(50) })).rejects.toMatchObject(timedOut);
    const views = a.match.watch({ signal: AbortSignal.timeout(50) });
    await views.next();
    await expect(views.next()).rejects.toMatchObject(timedOut);
    const [next] = await Promise.all([a.match.turn(), b.match.play(WALK)]);
    expect(next.number).toBe(2);
  });

  test("sends nothing once its signal has aborted", async () => {
    const { a } = await duel();
    await expect(a.match.play(WALK, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
    expect(a.sent).toEqual([]);
  });
});
