import { randomInt } from "node:crypto";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { auction, bidsUpTo, race } from "../small-games.ts";
import { before, botThat, errorFrom, expectPass, messageFor, startWith, viewWith } from "./helpers.ts";

const eventThat = (between) => ({ events: { "lot.sold": { summary: "", schema: z.looseObject({}), between } } });

describe("a changed argument", () => {
  const withExtras = startWith(() => ({
    log: [],
    seen: new Set(),
    counts: new Map([["calls", { n: 0 }]]),
    cells: new Uint8Array(4),
  }));

  test.each([
    ["play", (state) => state.purses.a++, /play changed its argument: state\.purses\.a was 6, and is now 7/],
    ["play", (_, moves) => delete moves.b, /play changed its argument: moves\.b was "\d", and is now undefined/],
    ["play", (state) => state.seen.add(1), /state\.seen was a Set of 0 items, and is now a Set of 1 item/],
    ["play", (state) => state.counts.get("calls").n++, /play changed its argument: state\.counts.*\.n was 0/],
    ["play", (state) => state.counts.clear(), /state\.counts was a Map of 1 item/],
    ["play", (state) => state.cells.fill(9), /state\.cells\[0\] was 0, and is now 9/],
    ["next", (state) => state.log.push(1), /next changed its argument: state\.log was an array of 0 items/],
    ["legal", (state) => state.log.push(1), /legal changed its argument/],
    ["objection", (state) => state.log.push(1), /objection changed its argument/],
    ["view", (state) => state.log.push(1), /view changed its argument/],
    ["start", (rules) => rules.coins++, /start changed its argument: rules\.coins was 5/],
    ["normalize", (loadout) => loadout.savings--, /normalize changed its argument: loadout\.savings was 1/],
  ])("in %s: %s", async (method, change, message) => {
    expect(await messageFor({ ...withExtras, ...before(method, change) })).toMatch(message);
    expect(auction.rulesets[0].rules.coins).toBe(5);
    expect(auction.exampleLoadout).toEqual({ savings: 1 });
  });

  test("in sloppy-mode code, which ignores a frozen object without an error", async () => {
    const change = new Function("state", "state.touched = true");
    expect(await messageFor(before("play", change))).toMatch(/state\.touched was undefined, and is now true/);
  });

  test("in a bot, an event, the gear score or the live clock", async () => {
    const choose = ({ view }) => ({ move: "0", expected: String(view.won.a++) });
    expect(await messageFor(botThat(choose))).toMatch(/bots\.choose changed its argument: observation\.view\.won\.a/);
    const between = (_, after) => [{ lot: after.lotsLeft-- }];
    expect(await messageFor(eventThat(between))).toMatch(/events\["lot\.sold"\]\.between changed its argument/);
    const gear = { score: (rules) => rules.coins++, brackets: [{ id: "all", from: 0 }] };
    expect(await messageFor({ gear })).toMatch(/gear\.score changed its argument/);
    const live = { ...race.live, advance: (state, tick) => Object.assign(state, { tick }) };
    expect((await errorFrom({ ...race, live })).message).toMatch(/live\.advance changed its argument: state\.tick/);
  });

  test("when a method reuses an object that it has returned", async () => {
    const scratch = {};
    const view = (...args) => Object.assign(scratch, auction.view(...args));
    expect(await messageFor({ view, ...eventThat(() => []) })).toMatch(/A later call changed an argument of events/);
  });
});

describe("the clock and random numbers", () => {
  // None of these affects the result, so comparing results could not find them.
  test.each([
    ["Math.random()", () => Math.random()],
    ["Date.now()", () => Date.now()],
    ["new Date()", () => new Date()],
    ["Date()", () => Date()],
    ["performance.now()", () => performance.now()],
    ["crypto.randomUUID()", () => crypto.randomUUID()],
    ["crypto.getRandomValues()", () => crypto.getRandomValues(new Uint8Array(1))],
  ])("%s is found, and is put back afterwards", async (name, use) => {
    const globals = () => [Math.random, Date, Date.now, performance.now, crypto.randomUUID, crypto.getRandomValues];
    const originals = globals();
    expect(await messageFor(before("play", use))).toContain(`play is not pure: it calls ${name}`);
    expect(globals()).toEqual(originals);
  });

  test.each(["normalize", "start", "next", "legal", "objection", "view"])("in %s", async (method) => {
    expect(await messageFor(before(method, () => Math.random()))).toContain(`${method} is not pure`);
  });

  test("in a bot, an event or a schema", async () => {
    const choose = () => ({ move: Math.random() < 2 ? "0" : "1" });
    expect(await messageFor(botThat(choose))).toMatch(/bots\.choose is not pure.*dice that it is given/);
    expect(await messageFor(eventThat(() => [{ at: Date.now() }]))).toMatch(/between is not pure/);
    const loadoutSchema = auction.loadoutSchema.extend({ luck: z.number().default(() => Math.random()) });
    expect(await messageFor({ loadoutSchema })).toMatch(/loadoutSchema is not pure/);
  });

  test("through a function that the game imported", async () => {
    const message = await messageFor(startWith(() => ({ luck: randomInt(2 ** 40) })));
    expect(message).toMatch(/start is not pure: for the same arguments, result\.luck was \d+ at first, and \d+ later/);
  });

  test("a date made from a number is allowed", () =>
    expectPass({ ...auction, ...startWith(() => ({ at: new Date(5) })) }));
});

describe("hidden state", () => {
  test("a counter that changes only after many matches", async () => {
    let matches = 0;
    const message = await messageFor(startWith(() => ({ veteran: ++matches > 50 })));
    expect(message).toMatch(/start is not pure: for the same arguments, result\.veteran was false at first/);
  });

  test("a ruleset kept in a variable, which only a match of another ruleset disturbs", async () => {
    let coins = 0;
    const message = await messageFor({
      ...before("start", (rules) => {
        coins = rules.coins;
      }),
      ...viewWith(() => ({ coins })),
      viewSchema: auction.viewSchema.extend({ coins: z.int() }),
    });
    expect(message).toMatch(/view is not pure: for the same arguments, result\.coins was \d at first, and \d later/);
  });

  test("a move that objection leaves behind for play", async () => {
    const parsed = {};
    const message = await messageFor({
      ...before("objection", (_, seat, move) => {
        parsed[seat] = move;
      }),
      play: (state) => auction.play(state, parsed),
    });
    expect(message).toMatch(/play is not pure/);
  });

  test("a private field", async () => {
    class Counter {
      #count = 0;
      next() {
        return ++this.#count;
      }
    }
    const message = await messageFor({
      ...startWith(() => ({ counter: new Counter() })),
      play: (state, moves) => ({ ...auction.play(state, moves), serial: state.counter.next() }),
    });
    expect(message).toMatch(/play is not pure: for the same arguments, result\.serial/);
  });

  test("a bot that remembers its last move", async () => {
    let calls = 0;
    const message = await messageFor(botThat(() => ({ move: "0", expected: String(calls++ % 2) })));
    expect(message).toMatch(/bots\.choose is not pure/);
  });

  test("is named as the cause when it first shows as another problem", async () => {
    let calls = 0;
    expect(await messageFor({ legal: () => [String(calls++)] })).toMatch(/legal is not pure/);
  });
});

describe("no false alarm for", () => {
  test("caches, by value, by identity, or in a hidden field", () => {
    const [lists, views] = [new Map(), new WeakMap()];
    return expectPass({
      ...auction,
      legal({ purses }, seat) {
        if (!lists.has(purses[seat])) lists.set(purses[seat], bidsUpTo(purses[seat]));
        return lists.get(purses[seat]);
      },
      view(state, viewer) {
        if (!views.has(state)) views.set(state, {});
        views.get(state)[viewer] ??= auction.view(state, viewer);
        return views.get(state)[viewer];
      },
      next: (state) => state.next ?? Object.defineProperty(state, "next", { value: auction.next(state) }).next,
    });
  });

  test("a state with cycles, closures, symbols, NaN and a very long chain", () => {
    const extras = () => {
      const ring = { double: (n) => 2 * n, tag: Symbol("tag"), unknown: Number.NaN, big: 1n };
      const chain = Array.from({ length: 12_000 }).reduce((previous) => ({ previous }), null);
      return { ring: Object.assign(ring, { ring }), chain };
    };
    const rulesets = [auction.rulesets[0]];
    return expectPass({ ...auction, ...startWith(extras), rulesets }, { rounds: 1 });
  });

  test("a game whose methods use this", () => {
    const game = Object.create(auction);
    game.objection = function (state, seat, move) {
      return this.legal(state, seat).includes(move) ? null : "No.";
    };
    return expectPass(game);
  });
});
