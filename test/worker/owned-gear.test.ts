import { describe, expect, test } from "vitest";
import { PlayerActor } from "../../dist/worker/index.js";
import { me, newPlayers } from "../support/accounts.ts";
import { grant, HELM, LANCE, revoke, wearing } from "../support/inventory.ts";
import { call, checks, DUELIST, holdNextCall, newKey, newPlayer, ok, refused } from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const OWNED = { settings: { GEAR: "owned" } };
const [GEARED, BARE] = [wearing(LANCE), wearing()];

/** The arguments of `call`, `ok` or `refused`, on a server that checks ownership. */
const post = (path, token, body = {}, headers = {}) => ["POST", path, token, body, { ...OWNED, headers }];
const create = ({ token }, body, headers?) => post("/v1/matches", token, body, headers);
const act = (action, { id }, { token }, loadout?) => post(`/v1/matches/${id}/${action}`, token, { loadout });
const queue = ({ token }, loadout, ladder = "geared") => post("/v1/tickets", token, { ladder, loadout });
const enter = (cup, token, body) => post(`${cup.path}/entrants`, token, body);
const notOwned = (request) => refused(422, "not_owned", ...request);
const ticketOf = ({ token }, { id }, wait = 0) => ok("GET", `/v1/tickets/${id}?wait=${wait}`, token);

async function finishedMatch(player, other?) {
  const match = await ok(...create(player, { loadout: DUELIST, opponent: other ? undefined : { bot: "novice" } }));
  if (other) await ok(...act("join", match, other, DUELIST));
  await ok(...act("resign", match, player));
  return match;
}

/** The first match of a tournament in which the organizer enters `player` with `loadout`. */
async function tournamentMatch(player, options, loadout?) {
  const cup = await TestTournament.open(1, options);
  await ok(...enter(cup, cup.key, { player: player.id, loadout }));
  await cup.command("start");
  return cup.match((await cup.view()).pairings[0].id);
}

/** The dotted paths at which a schema takes a joust loadout. */
function loadoutFields(schema, path = [], seen = []) {
  if (typeof schema !== "object" || schema === null) return [];
  const { $ref, properties = {}, example: _, ...rest } = schema;
  const name = $ref?.split("/").at(-1);
  if (name?.startsWith("JoustLoadout")) return [path.join(".")];
  if (name)
    return seen.includes(name) ? [] : loadoutFields(checks.document.components.schemas[name], path, [...seen, name]);
  return [
    ...Object.entries(properties).flatMap(([field, each]) => loadoutFields(each, [...path, field], seen)),
    ...Object.values(rest).flatMap((each) => loadoutFields(each, path, seen)),
  ];
}

/** For each field that takes a player's loadout, the ways to use it. Each prepares a request that sends GEARED. */
const CHECKED = {
  "createMatch loadout": {
    "an open challenge": (player) => create(player, { loadout: GEARED }),
    "an invitation": async (player) =>
      create(player, { loadout: GEARED, opponent: { player: (await newPlayer()).id } }),
    "a bot match": (player) => create(player, { loadout: GEARED, opponent: { bot: "novice" } }),
  },
  "joinMatch loadout": {
    "a challenge": async (player) =>
      act("join", await ok(...create(await newPlayer(), { loadout: DUELIST })), player, GEARED),
    "a key's match": async (player) => {
      const players = [player.id, (await newPlayer()).id];
      return act("join", await ok(...post("/v1/matches", (await newKey()).key, { players })), player, GEARED);
    },
    "a tournament's match": async (player) =>
      act("join", await tournamentMatch(player, { loadouts: "per-match" }), player, GEARED),
  },
  "rematch loadout": {
    "asking first": async (player) => act("rematch", await finishedMatch(player, await newPlayer()), player, GEARED),
    "asking second": async (player) => {
      const other = await newPlayer();
      const match = await finishedMatch(player, other);
      await ok(...act("rematch", match, other));
      return act("rematch", match, player, GEARED);
    },
    "against a bot": async (player) => act("rematch", await finishedMatch(player), player, GEARED),
  },
  "createTicket loadout": { "the geared ladder": (player) => queue(player, GEARED) },
  "enterTournament loadout": {
    "by the player": async (player) => enter(await TestTournament.open(), player.token, { loadout: GEARED }),
    "a change": async (player) => {
      const cup = await TestTournament.open();
      await ok(...enter(cup, player.token, { loadout: DUELIST }));
      return enter(cup, player.token, { loadout: GEARED });
    },
    "by the organizer": async (player) => {
      const cup = await TestTournament.open();
      return enter(cup, cup.key, { player: player.id, loadout: GEARED });
    },
  },
};

/** Fields whose loadout is not a player's choice for a real match. Tests below cover each. */
const EXEMPT = [
  "createMatch opponent.loadout",
  ...["a", "b", "c", "d"].flatMap((seat) => [`createMatch loadouts.${seat}`, `simulate loadouts.${seat}`]),
];

describe("every route that takes a loadout", () => {
  test("is listed here", () => {
    const fields = Object.values(checks.document.paths)
      .flatMap(Object.values)
      .flatMap(({ operationId, requestBody }) => loadoutFields(requestBody).map((path) => `${operationId} ${path}`));
    expect([...new Set(fields)].sort()).toEqual([...Object.keys(CHECKED), ...EXEMPT].sort());
  });

  const cases = Object.entries(CHECKED).flatMap(([field, ways]) => Object.entries(ways).map((way) => [field, ...way]));
  test.each(cases)("refuses gear until it is granted: %s, %s", async (_, __, prepare) => {
    const player = await newPlayer();
    await grant(player, "lance/relic", HELM);
    const request = await prepare(player);
    const { matches } = await me(player);
    expect(await notOwned(request)).toMatchObject({ items: [LANCE], detail: expect.stringContaining(LANCE) });
    expect(await me(player)).toMatchObject({ matches, ticket: null });
    await grant(player, LANCE);
    const { id, status } = await ok(...request);
    if (status === "waiting") await ok("DELETE", `/v1/tickets/${id}`, player.token);
  });
});

test("a bot's gear, a simulation's and gear that is normalized away need no owner", async () => {
  const player = await newPlayer();
  await ok(...create(player, { loadout: DUELIST, opponent: { bot: "novice", loadout: GEARED } }));
  await ok(...post("/v1/simulations", player.token, { loadouts: { a: GEARED, b: GEARED }, moves: [] }));
  const ticket = await ok(...queue(player, GEARED, "normalized"));
  await ok("DELETE", `/v1/tickets/${ticket.id}`, player.token);
  const match = await tournamentMatch(player, { gear: "normalized", loadouts: "per-match" }, GEARED);
  expect((await ok(...act("join", match, player, GEARED))).loadout).toEqual(BARE);
});

describe("a revocation", () => {
  test("ends a waiting ticket that uses the item, and no other", async () => {
    const [player, other] = await newPlayers(2);
    await Promise.all([grant(player, LANCE, HELM), grant(other, LANCE)]);
    const ticket = await ok(...queue(player, GEARED));
    await revoke(player, HELM);
    expect((await ticketOf(player, ticket)).status).toBe("waiting");
    const polling = ticketOf(player, ticket, 20);
    await revoke(player, LANCE);
    expect((await polling).status).toBe("expired");
    const others = await ok(...queue(other, GEARED));
    expect((await ok("DELETE", `/v1/tickets/${others.id}`, other.token)).status).toBe("cancelled");
  });

  test("stops a pairing that the lobby has already made", async () => {
    const players = await newPlayers(2);
    for (const player of players) await grant(player, LANCE);
    const ticket = await ok(...queue(players[0], GEARED));
    const held = holdNextCall(PlayerActor.prototype, "enter");
    const second = ok(...queue(players[1], GEARED));
    await held.arrived();
    for (const player of players) await revoke(player, LANCE);
    held.release();
    const tickets = [ticket, await second];
    for (const [i, player] of players.entries()) {
      expect((await ticketOf(player, tickets[i], 10)).status).toBe("expired");
      expect((await me(player)).matches).toEqual([]);
    }
  });

  test("does not refuse the repeat of a request that succeeded", async () => {
    const player = await newPlayer();
    await grant(player, LANCE);
    const requests = [
      create(player, { loadout: GEARED }, { "idempotency-key": "once" }),
      act("join", await ok(...create(await newPlayer(), { loadout: DUELIST })), player, GEARED),
      act("rematch", await finishedMatch(player), player, GEARED),
    ];
    const idsOf = () => Promise.all(requests.map(async (request) => (await ok(...request)).id));
    const ids = await idsOf();
    await revoke(player, LANCE);
    expect(await idsOf()).toEqual(ids);
  });

  test("after a locked entry lets the player leave gear out, and change nothing else", async () => {
    const player = await newPlayer();
    await grant(player, LANCE, HELM, "lance/rare");
    const match = await tournamentMatch(player, {}, wearing(LANCE, HELM));
    await refused(422, "invalid_request", ...act("join", match, player, wearing(HELM)));
    await revoke(player, LANCE);
    await notOwned(act("join", match, player));
    await notOwned(act("join", match, player, GEARED));
    for (const loadout of [wearing("lance/rare", HELM), { ...wearing(HELM), archetype: "charger" }])
      await refused(422, "invalid_request", ...act("join", match, player, loadout));
    expect((await ok(...act("join", match, player, wearing(HELM)))).loadout).toEqual(wearing(HELM));
  });
});

describe("loadouts that a key fixes", () => {
  test("cannot be replaced, need no owner, stay secret, and do not carry into a rematch", async () => {
    const [[a, b], { key }] = [await newPlayers(2), await newKey()];
    const loadouts = { a: GEARED, b: wearing(HELM) };
    const made = await call(...post("/v1/matches", key, { players: [a.id, b.id], loadouts }));
    const match = made.body;
    expect(match).toMatchObject({ status: "open", loadoutsFixed: true });
    expect(made.text).not.toContain("giga");
    expect((await refused(422, "invalid_request", ...act("join", match, a, DUELIST))).detail).toContain("fixed");
    expect((await ok(...act("join", match, a))).loadout).toEqual(loadouts.a);
    expect(await ok(...act("join", match, b, loadouts.b))).toMatchObject({ status: "active", loadout: loadouts.b });
    await ok(...act("resign", match, a));

    await notOwned(act("rematch", match, a));
    const rematch = await ok(...act("rematch", match, a, DUELIST));
    expect(rematch.loadoutsFixed).toBeUndefined();
    await notOwned(act("rematch", match, b));
    await notOwned(act("join", rematch, b, loadouts.b));
  });

  test("are only a key's to give, and are checked against the game", async () => {
    const [[a, b], { key }] = [await newPlayers(2), await newKey()];
    const pathOf = async (request) => (await refused(422, "invalid_request", ...request)).errors[0].path;
    expect(await pathOf(create(a, { loadout: DUELIST, loadouts: { a: GEARED, b: GEARED } }))).toBe("loadouts");
    const fixing = (loadouts) => post("/v1/matches", key, { players: [a.id, b.id], loadouts });
    expect(await pathOf(fixing({ a: GEARED, b: { archetype: "jester" } }))).toBe("loadouts.b.archetype");
    expect(await pathOf(fixing({ a: GEARED }))).toBe("loadouts.b");
  });

  test("hold in a tournament, at entry and at the join", async () => {
    const [cup, [a, b]] = [await TestTournament.open(0, { loadouts: "fixed" }), await newPlayers(2)];
    await ok(...enter(cup, cup.key, { player: a.id, loadout: GEARED }));
    await refused(422, "invalid_request", ...enter(cup, a.token, { loadout: DUELIST }));
    await ok(...enter(cup, b.token, {}));
    await cup.command("start");
    const match = await cup.match((await cup.view()).pairings[0].id);
    await refused(422, "invalid_request", ...act("join", match, a, DUELIST));
    expect(await ok(...act("join", match, a))).toMatchObject({ loadout: GEARED, loadoutsFixed: true });
    expect((await ok(...act("join", match, b))).loadout).toEqual(BARE);
    await ok(...act("resign", match, b));
    await notOwned(act("rematch", match, a));
  });
});
