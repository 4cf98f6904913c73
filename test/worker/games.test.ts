// What every game gets from the server, with no code of its own there.
import { describe, expect, test } from "vitest";
import { LEVELS } from "../../src/rules/game/bot-levels.ts";
import { GAMES } from "../../src/rules/games/index.ts";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { TestMatch } from "../support/match.ts";
import { newEndpoint } from "../support/receiver.ts";
import { newKey, newPlayer, OPERATOR, ok, refused, stopClock } from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

/** Every seat that is asked makes its last legal move. */
async function playStep(match) {
  const { step } = await match.view();
  for (const seat of step.seats) {
    const move = (await match.view(seat)).step.legal.at(-1);
    if (step.sealed) await match.escrow(step.number, seat, move);
    else await ok(...match.put(step.number, seat, step.live ? "inputs/1" : "move", { move }));
  }
}

describe.each(GAMES.map((game) => [game.id, game]))("%s", (id, game) => {
  const loadouts = { a: game.exampleLoadout, b: game.exampleLoadout };
  const stranger = GAMES.find((each) => each !== game);

  test("a challenge is played before a spectator and a webhook, and its transcript verifies", async () => {
    const endpoint = await newEndpoint(OPERATOR);
    const match = await TestMatch.start({ game: id, loadouts });
    const gallery = await match.socket();
    await playStep(match);
    await playStep(match);
    await match.resign("a");
    const result = { winner: "b", reason: "resignation" };

    while (!(await gallery.next("view")).view.result);
    expect(gallery.frames.at(-1).view).toMatchObject({ game: id, ruleset: game.rulesets[0].rules.id, result });
    for (const type of ["match.created", "match.started", "step.opened", "match.finished"])
      await endpoint.waitForEvent(type);
    expect(verifyTranscript(await match.transcript())).toMatchObject({ ok: true, builtInRuleset: true });
    expect((await ok("POST", `${match.path}/rematch`, match.players.a.token)).game).toBe(id);
  });

  test("a tournament creates its matches, and ends with a winner", async () => {
    const cup = await TestTournament.start(2, { game: id, gear: "normalized" });
    const [{ id: final }] = (await cup.view()).pairings;
    const match = await cup.win(final, "b");

    expect((await match.view()).game).toBe(id);
    expect((await cup.reaches({ status: "finished" })).standings[0].player.id).toBe(match.players.b.id);
  });

  test("two who never make a first move lose nothing", async () => {
    const clock = stopClock();
    const match = await TestMatch.start({ game: id, loadouts });
    clock.pass(300);

    expect(await match.view()).toMatchObject({ status: "aborted", abortReason: "no-show" });
  });

  test("each of its bots can be challenged, and any other is refused by name", async () => {
    const { token } = await newPlayer();
    for (const bot of LEVELS) {
      const request = ["POST", "/v1/matches", token, { game: id, loadout: loadouts.a, opponent: { bot } }];
      if (game.bots.levels.includes(bot)) expect((await ok(...request)).step.commitments).toHaveProperty("b");
      else expect((await refused(422, "invalid_request", ...request)).detail).toContain(`has no ${bot} bot`);
    }
  });

  test("another game's loadout or ruleset is refused", async () => {
    const { token } = await newPlayer();
    const faultIn = async (body) =>
      (await refused(422, "invalid_request", "POST", "/v1/matches", token, { game: id, ...body })).errors[0].path;

    expect(await faultIn({ loadout: stranger.exampleLoadout })).toMatch(/^loadout/);
    expect(await faultIn({ loadout: loadouts.a, ruleset: stranger.rulesets[0].rules.id })).toBe("ruleset");
  });

  test("a key's copy of its ruleset is served, and simulated from the start", async () => {
    const { key } = await newKey();
    const custom = await ok("POST", "/v1/rulesets", key, { base: game.rulesets[0].rules.id, changes: {} });

    expect(await ok("GET", `/v1/rulesets/${custom.id}`)).toMatchObject({ ...game.rulesets[0].rules, id: custom.id });
    expect(await ok("POST", "/v1/simulations", key, { ruleset: custom.id, loadouts })).toMatchObject({
      game: id,
      step: { number: 1, sealed: true },
    });
  });
});

test("a tactics player who lets an action's time run out loses", async () => {
  const clock = stopClock();
  const { exampleLoadout } = GAMES.find(({ id }) => id === "tactics");
  const match = await TestMatch.start({ game: "tactics", loadouts: { a: exampleLoadout, b: exampleLoadout } });
  await playStep(match);
  const [slow] = (await match.view()).step.seats;
  clock.pass(30);

  expect((await match.view()).result).toEqual({ winner: slow === "a" ? "b" : "a", reason: "timeout" });
});

test("a roster with archetypes is refused for a game that has none, by row", async () => {
  const cup = await TestTournament.open(0, { game: "arena" });
  const upload = (text) => ["POST", `${cup.path}/roster`, cup.key, text, { headers: { "content-type": "text/csv" } }];

  expect((await refused(422, "invalid_request", ...upload("name,archetype\nAda,\nBo,charger\n"))).errors).toEqual([
    { path: "row 3", message: 'The archetype "charger" is not valid: this game has no archetypes. Empty the cell.' },
  ]);
  expect((await ok(...upload("name\nAda\nBo\n"))).items).toHaveLength(2);
});

test("a game whose bot reads no habits says so, and promises no report", async () => {
  const { token } = await newPlayer();

  expect(await ok("GET", "/v1/players/me/predictability?game=tactics", token)).toMatchObject({
    kinds: [],
    tip: "No habits are read in this game.",
  });
});
