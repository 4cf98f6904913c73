import { expect, test } from "vitest";
import { habitsIn } from "../../../src/rules/bots/habits.ts";
import { LiveBot } from "../../../src/rules/bots/live-bot.ts";
import { readsIn } from "../../../src/rules/bots/take-turn.ts";
import { Table } from "../support/table.ts";
import { tug } from "../support/tug.ts";

const BOT = { seat: "b", level: "boss", seed: "seed", memory: [] };

function against(react) {
  const table = new Table({ game: { ...tug, bots: { habits: { pull: ["pull"] }, react } } }).start({}, {});
  table.move("a", "heave");
  const reflexes = new LiveBot(BOT);
  const poll = () => {
    const entry = reflexes.poll(table.match, table.now);
    if (entry) table.write(entry);
    return entry;
  };
  return { table, reflexes, poll };
}

test("a bot sees its own inputs at once, and the opponent's only a quarter of a second later", () => {
  const seen = [];
  const { table, poll } = against(({ view }) => {
    seen.push(`${view.tick}: ${view.pulls.map(({ seat }) => seat).join("")}`);
    return view.tick === 6 ? { move: "pull" } : null;
  });
  table.wait(500).input("a", 1, "pull");
  for (let glances = 0; glances < 4; glances++, table.wait(100)) poll();

  expect(seen).toEqual(["5: ", "6: ", "7: b", "8: ab"]);
});

test("a bot's input that the referee would refuse is dropped, and the rest are numbered upward", () => {
  const { table, poll } = against(() => ({ move: "pull" }));

  expect([100, 100, 100].map((ms) => table.wait(ms) && poll()?.seq)).toEqual([undefined, 1, 2]);
});

test("a bot that is rebuilt after a restart sees what it saw before", () => {
  const seen = [];
  const { table, poll } = against(({ view }) => void seen.push(view));
  for (const seq of [1, 2, 3, 4, 5]) {
    table.wait(200).input("a", seq, "pull");
    poll();
  }
  new LiveBot(BOT).poll(table.match, table.now);

  expect(seen.at(-1).pulls).toHaveLength(3);
  expect(seen.at(-1)).toEqual(seen.at(-2));
});

test("a decision keeps its dice, and a read depends only on inputs that the bot has seen", () => {
  const [throws, reads] = [new Set(), []];
  const { table, poll } = against((_, contextFor) => {
    throws.add(contextFor("plan").dice());
    reads.push(["x", "y", "z"].map((decision) => contextFor(decision).read("pull")).find(Boolean) ?? null);
    return reads.at(-1) && { move: "pull", expected: reads.at(-1) };
  });
  table.wait(500).input("a", 1, "pull");
  for (const ms of [200, 100]) table.wait(ms) && poll();

  expect([throws.size, reads]).toEqual([1, [null, "pull"]]);
  expect(readsIn(table.match, "b")).toEqual([{ step: 2, expected: "pull", tick: 8 }]);
  expect(habitsIn(table.resign("a").match, "a")).toEqual({ pull: ["pull"] });
});

test("a bot is polled every tenth of a second, and only in a live step", () => {
  const { table, reflexes } = against(() => null);
  const start = table.now;

  expect([0, 99, 100].map((ms) => reflexes.nextPollAt(table.match, start + ms) - start)).toEqual([100, 100, 200]);
  expect(reflexes.nextPollAt(table.resign("a").match, start)).toBe(Number.POSITIVE_INFINITY);
});
