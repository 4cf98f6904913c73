import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EXTREMES, fight, idle, repeating } from "../../../../bench/bots/arena-matches.js";
import { bot } from "../../../../bench/bots/play-match.js";
import { LiveBot, POLL_MS } from "../../../../src/rules/bots/live-bot.ts";
import { readsIn } from "../../../../src/rules/bots/take-turn.ts";
import { LEVELS } from "../../../../src/rules/game/bot-levels.ts";
import { arena } from "../../../../src/rules/games/arena/index.ts";
import { verifyTranscript } from "../../../../src/rules/verify-transcript.ts";
import { Table } from "../../support/table.ts";
import { anyCustom, anyLoadout } from "./arbitraries.ts";
import { CORE, core, EVEN, FULL, full } from "./fixtures.ts";

/** What seat b's bot sends, if its dice always return `roll`. */
function reaction({ state }, { level = "nash", roll = 0.7, read = null } = {}) {
  const observation = { rules: state.rules, seat: "b", loadout: EVEN, view: arena.view(state, "b", false) };
  return arena.bots.react(observation, () => ({ level, dice: () => roll, read: () => read }));
}

describe.each([FULL, CORE])("on $id", (rules) => {
  test.each(LEVELS)("%s knocks out an idle player within a minute, with the least strength or the most", (level) => {
    for (const loadouts of [
      { a: EXTREMES[5], b: EXTREMES[4] },
      { a: EXTREMES[2], b: EXTREMES[0] },
    ]) {
      const { ending, state } = fight(idle, bot(level, "seed"), { rules, loadouts });
      expect(ending.result).toEqual({ winner: "b", reason: "knockout" });
      expect(state.tick).toBeLessThanOrEqual(1200);
    }
  });

  test.each(["attack", "smash", "windmill", "counter"])("nash beats a player who repeats %s", (skill) => {
    expect(fight(repeating(skill), bot("nash", "seed"), { rules }).ending.result.winner).toBe("b");
  });
});

test("the transcript of a bot's knockout verifies, and not with an input moved", () => {
  const table = new Table({ game: arena }).start(EVEN, EVEN).both("ready");
  const reflexes = new LiveBot({ seat: "b", level: "boss", seed: "seed", memory: [] });
  while (!table.wait(POLL_MS).outcome) {
    const input = reflexes.poll(table.match, table.now);
    if (input) table.write(input);
  }
  expect(table.outcome).toEqual({ winner: "b", reason: "knockout" });
  const transcript = table.transcript();
  expect(verifyTranscript(transcript)).toMatchObject({ ok: true, builtInRuleset: true });
  transcript.timeline.findLast(({ type }) => type === "input").move = "stop";
  expect(verifyTranscript(transcript).ok).toBe(false);
});

test("a player who only walks in and attacks beats the novice", () => {
  expect(fight(repeating("attack"), bot("novice", "seed")).ending.result.winner).toBe("a");
});

describe("nash", () => {
  test.each([
    ["smash", 20, "counter"],
    ["devastate", 50, "counter"],
    ["windmill", 20, "attack"],
    ["guard-break", 10, "attack"],
  ])("answers %s, %i ticks into its charge, with %s", (skill, ticks, move) => {
    expect(reaction(full().send("a", skill).wait(ticks))).toEqual({ move });
  });

  test("attacks during a long charge while there is still time to guard", () => {
    expect(reaction(full().send("a", "devastate"))).toEqual({ move: "attack" });
  });

  test("charges Windmill against Counter, and holds Smash back from it", () => {
    expect(reaction(core().charge("a", "counter"))).toEqual({ move: "windmill" });
    expect(reaction(core().send("b", "walk/toward").charge("b", "smash").charge("a", "counter"))).toBeNull();
  });

  test("drops a Defense that Smash is about to break", () => {
    expect(reaction(full().charge("b", "defense").send("a", "smash"))).toEqual({ move: "cancel" });
  });

  test("mixes its openings", () => {
    const facing = full().send("a", "walk/toward");
    const openings = Array.from({ length: 50 }, (_, n) => reaction(facing, { roll: n / 50 })?.move);
    expect(new Set(openings).size).toBeGreaterThan(4);
  });
});

describe("a bot with a read", () => {
  test("answers it, and says so", () => {
    const choice = reaction(full().send("a", "walk/toward"), { level: "boss", read: "devastate" });
    expect(choice).toEqual({ move: "counter", expected: "devastate" });
  });

  test("ignores one of a skill that the ruleset lacks", () => {
    const facing = core().send("a", "walk/toward");
    expect(reaction(facing, { level: "boss", read: "devastate" })).toEqual(reaction(facing));
  });

  test.each(["reader", "boss"])("as %s finds a habit during the fight", (level) => {
    const reads = readsIn(fight(repeating("attack"), bot(level, "seed")), "b");
    expect(new Set(reads.map(({ expected }) => expected))).toEqual(new Set(["attack"]));
  });
});

test("bots fight on any ruleset with any loadouts, and never repeat the walk that is in force", () => {
  const level = fc.constantFrom(...LEVELS);
  fc.assert(
    fc.property(anyCustom, anyLoadout, anyLoadout, level, level, (custom, a, b, first, second) => {
      const rules = { ...custom, fightTicks: Math.min(custom.fightTicks, 200) };
      const match = fight(bot(first, "a"), bot(second, "b"), { rules, loadouts: { a, b } });
      expect(["knockout", "health"]).toContain(match.ending.result.reason);
      const walks = match.closed[1].inputs.filter(({ seat, move }) => seat === "b" && /^(walk|stop)/.test(move));
      expect(walks.filter(({ move }, n) => move === walks[n - 1]?.move)).toEqual([]);
    }),
    { numRuns: 8 },
  );
});
