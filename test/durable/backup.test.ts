// The parts of a backup that need a hand inside the objects. test/cli/backup.test.ts runs the commands whole.

import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, beforeEach, expect, test } from "vitest";
import { BACKUP_LIMITS } from "../../src/api/backup.ts";
import { objectId } from "../../src/durable/base/stubs.ts";
import { laneActor } from "../../src/durable/webhook/routing.ts";
import { BACKED_UP_TABLES } from "../../src/store/backup.ts";
import { granting, HELM, LANCE, ownedBy, revoke } from "../support/inventory.ts";
import { ladderMatch, ratingAfter } from "../support/ladder.ts";
import { TestMatch } from "../support/match.ts";
import { LANES, messages, newEndpoint, silenceLogs } from "../support/receiver.ts";
import { checks, eventually, newKey, newPlayer, OPERATOR, ok, refused, stopClock } from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const BACKUP_ID = "b4".repeat(16);
const RESTORE = `/v1/restores/${BACKUP_ID}`;

// The tests share one database, so the restore is begun without the check that it is empty.
beforeEach(() => env.DB.prepare("INSERT INTO restores VALUES (?, ?, NULL)").bind(BACKUP_ID, Date.now()).run());
afterEach(() => env.DB.exec("DELETE FROM restores"));

const exported = async (...names) => (await ok("POST", "/v1/backup/objects", OPERATOR, { names })).items;
const loading = (items) => [
  "POST",
  `${RESTORE}/objects`,
  OPERATOR,
  { objects: items.map(({ name, dump }) => ({ name, dump })) },
];
const resume = (items) => ok("POST", `${RESTORE}/resume`, OPERATOR, { names: items.map(({ name }) => name) });
const playerStub = ({ id }) => env.PLAYERS.getByName(id);
const query = (stub, sql, ...values) =>
  runInDurableObject(stub, (_, ctx) => ctx.storage.sql.exec(sql, ...values).toArray());

async function wipe(...stubs) {
  for (const stub of stubs) {
    await runInDurableObject(stub, (_, ctx) => ctx.storage.deleteAll());
    await runInDurableObject(stub, (_, ctx) => ctx.abort("Wiped")).catch(() => {});
  }
}

test("only the operator may call any of these routes", async () => {
  const callers = [(await newKey()).key, (await newPlayer()).token];
  const routes = Object.entries(checks.document.paths).filter(([path]) =>
    /^\/v1\/(backup|restores|rebuild)/.test(path),
  );
  expect(routes).toHaveLength(10);
  for (const [path, methods] of routes) {
    const [method, at] = [Object.keys(methods)[0].toUpperCase(), path.replaceAll(/{\w+}/g, "x")];
    await refused(401, "unauthenticated", method, at);
    for (const token of callers) await refused(403, "forbidden", method, at, token);
  }
});

test("a backup covers every table, and knows each one's primary key", async () => {
  const names = (await env.DB.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").raw()).flat();
  const others = names.filter((name) => !/^(_|sqlite_)/.test(name) && !BACKED_UP_TABLES.some((t) => t.name === name));
  expect(others.sort()).toEqual(["d1_migrations", "rating_counts", "restores"]);
  for (const { name, key } of BACKED_UP_TABLES) {
    const { results } = await env.DB.prepare(`PRAGMA table_info(${name})`).all();
    const columns = results.filter(({ pk }) => pk).sort((x, y) => x.pk - y.pk);
    expect(
      columns.map((column) => column.name),
      name,
    ).toEqual(key);
  }
});

test("a table is read in pages, and its rows go back exactly, without replacing any", async () => {
  const columns = ["player_id", "bracket", "number", "match_id", "ended_at", "rating_before", "rating", "deviation"];
  const rows = Array.from({ length: 501 }, (_, n) => ["p", "b", n, "'); --\n\u2028", n, 1500, 1500 + 1 / (n + 3), 0.1]);
  const adding = (page, names = columns) => [
    "POST",
    `${RESTORE}/tables/rating_changes`,
    OPERATOR,
    { columns: names, rows: page },
  ];
  await ok(...adding(rows.slice(0, 500)));
  await ok(...adding([rows[0].with(5, 0), rows[500]]));
  const first = await ok("GET", "/v1/backup/tables/rating_changes", OPERATOR);
  const second = await ok("GET", `/v1/backup/tables/rating_changes?cursor=${first.next}`, OPERATOR);
  expect([first.columns, first.rows.length, second.next]).toEqual([columns, 500, null]);
  expect([...first.rows, ...second.rows]).toEqual(rows);

  const detailOf = async (...request) => (await refused(422, "invalid_request", ...request)).detail;
  expect(await detailOf(...adding([[1]], ["number) --"]))).toContain("has no column");
  expect(await detailOf(...adding([rows[0].with(2, 600), rows[0].with(2, "text")]))).toContain("do not fit");
  expect(await detailOf(...adding([[1]]))).toContain("one value for each column");
  expect(await env.DB.prepare("SELECT count(*) AS n FROM rating_changes").first("n")).toBe(501);
  await refused(404, "not_found", "GET", "/v1/backup/tables/d1_migrations", OPERATOR);
});

test("an object that has data keeps it, and a damaged dump leaves an empty one empty", async () => {
  const match = await TestMatch.start();
  const [copy] = await exported(`match:${match.id}`);
  await match.resign("a");
  expect(await ok(...loading([copy]))).toEqual({ kept: [copy.name] });
  expect(await match.view()).toMatchObject({ status: "finished" });

  const name = `match:${env.MATCHES.newUniqueId()}`;
  const damaged = { name, dump: { ...copy.dump, chunks: [...copy.dump.chunks, "AAAA"] } };
  expect((await refused(422, "invalid_request", ...loading([damaged]))).detail).toContain(name);
  expect(await exported(name)).toEqual([{ name, dump: null, links: [] }]);
});

test("a player's items, ledger and the keys of their grants come back", async () => {
  const player = await newPlayer();
  const purchase = granting(player, { grant: [LANCE, HELM] }, "receipt");
  const entry = await ok(...purchase);
  await revoke(player, LANCE);
  const copies = await exported(`player:${player.id}`);
  await wipe(playerStub(player));
  await ok(...loading(copies));
  await resume(copies);
  expect(await ok(...purchase)).toEqual(entry);
  expect(await ownedBy(player)).toEqual([HELM]);
});

test("an object too large for its share of a reply is read alone, and loaded from many chunks", async () => {
  const [player, other] = [await newPlayer(), await newPlayer()];
  await ok("POST", "/v1/tokens", null, { refreshToken: player.refreshToken });
  await query(playerStub(player), "CREATE TABLE filler (body TEXT)");
  for (let n = 0; n < 5; n++) await query(playerStub(player), "INSERT INTO filler VALUES (hex(randomblob(300000)))");
  const name = `player:${player.id}`;
  const [crowded] = await exported(name, ...Array(BACKUP_LIMITS.objectsPerRequest - 1).fill(`player:${other.id}`));
  expect(crowded).toMatchObject({ dump: null, failure: expect.stringContaining("larger than") });

  const [copy] = await exported(name);
  expect(copy.dump.chunks.length).toBeGreaterThan(3);
  await wipe(playerStub(player));
  expect(await ok(...loading([copy]))).toEqual({ kept: [] });
  expect(await ok(...loading([copy]))).toEqual({ kept: [] });
  expect(await exported(name)).toEqual([copy]);
  await refused(
    413,
    "too_large",
    "POST",
    `${RESTORE}/objects`,
    OPERATOR,
    " ".repeat(BACKUP_LIMITS.restoreBodyBytes + 1),
  );
});

test("a result that came between the copies of its players and of its match is counted, once", async () => {
  const [winner, loser] = [await newPlayer(), await newPlayer()];
  const match = await ladderMatch(winner, loser);
  const [early] = await exported(`player:${winner.id}`);
  await match.lose(loser);
  const ratings = [await ratingAfter(1, winner), await ratingAfter(1, loser)];
  await eventually(async () => expect(await match.alarmAt()).toBeNull());
  const copies = [early, ...(await exported(`player:${loser.id}`, `match:${match.id}`))];

  await wipe(playerStub(winner), playerStub(loser), match.stub);
  await ok(...loading(copies));
  const history = async ({ id, token }) => (await ok("GET", `/v1/players/${id}/ratings/normalized`, token)).items;
  expect(await history(winner)).toEqual([]);
  await resume(copies);
  await eventually(async () => expect(await history(winner)).toMatchObject([{ rating: ratings[0].rating }]));
  expect(await history(loser)).toMatchObject([{ rating: ratings[1].rating }]);
});

test("a tournament that was copied before a match's result hears it again", async () => {
  const cup = await TestTournament.start(2);
  const [early] = await exported(`tournament:${cup.id}`);
  const match = await cup.win((await cup.view()).pairings[0].id, "a");
  await eventually(async () => expect(await match.alarmAt()).toBeNull());
  expect(early.links).toContain(`match:${match.id}`);
  const copies = [early, ...(await exported(`match:${match.id}`))];

  await wipe(cup.stub, match.stub);
  await ok(...loading(copies));
  expect(await cup.view()).toMatchObject({ status: "running" });
  await resume(copies);
  await cup.reaches({ status: "finished" });
});

test("a loaded match has no alarm until it is resumed", async () => {
  const match = await TestMatch.start();
  const copies = await exported(`match:${match.id}`);
  await wipe(match.stub);
  await ok(...loading(copies));
  expect(await match.alarmAt()).toBeNull();
  await resume(copies);
  expect(await match.alarmAt()).toBeGreaterThan(Date.now());
});

test("a busy webhook leads to its lanes, which come back with their deliveries", async () => {
  silenceLogs();
  const clock = stopClock();
  const endpoint = await newEndpoint((await newKey()).key);
  await endpoint.split(4, clock);
  await endpoint.change({ status: "paused" });
  await endpoint.send(messages(40));
  const before = await endpoint.allDeliveries();
  const [main] = await exported(`webhook:${endpoint.id}`);
  expect(main.links).toEqual(LANES.slice(1).map((lane) => `lane:${endpoint.id}:${lane}`));
  const copies = [main, ...(await exported(...main.links))];

  await wipe(...LANES.map(endpoint.stub));
  await ok(...loading(copies));
  await resume(copies);
  expect(await endpoint.allDeliveries()).toEqual(before);
  await endpoint.change({ status: "active" });
  await eventually(() => expect(endpoint.ids()).toEqual(expect.arrayContaining(messages(40).map(({ id }) => id))));
});

test("a foreign webhook's lanes are the same by its public id and by its object's", () => {
  const foreign = "ab".repeat(32);
  const own = objectId(env.ENDPOINTS, foreign).toString();
  expect(own).not.toBe(foreign);
  for (const lane of LANES) expect(`${laneActor(env, foreign, lane).id}`).toBe(`${laneActor(env, own, lane).id}`);
});

test("an object that cannot be read is reported, and the others are exported", async () => {
  silenceLogs();
  const [broken, whole] = [await TestMatch.start(), await TestMatch.start()];
  await query(broken.stub, "INSERT INTO log VALUES (9, '{')");
  expect(await exported(`match:${broken.id}`, `match:${whole.id}`)).toMatchObject([
    { dump: null, failure: expect.stringContaining("SyntaxError") },
    { dump: { region: "enam" } },
  ]);
});

test("a restore takes nothing once it has finished, or for another backup", async () => {
  const copies = await exported(`match:${(await TestMatch.start()).id}`);
  await refused(404, "not_found", ...loading(copies).with(1, `/v1/restores/${"0".repeat(32)}/objects`));
  await ok("POST", `${RESTORE}/finish`, OPERATOR);
  await refused(409, "wrong_status", ...loading(copies));
});

test.each([{ format: 2 }, { version: "10.0.0" }, { migration: "9999_later.sql" }])(
  "a backup with %j is refused as newer",
  async (change) => {
    const backup = { ...(await ok("GET", "/v1/backup", OPERATOR)), id: BACKUP_ID };
    expect(await ok("POST", "/v1/restores", OPERATOR, { backup })).toEqual({ status: "resumed" });
    const { detail } = await refused(409, "wrong_status", "POST", "/v1/restores", OPERATOR, {
      backup: { ...backup, ...change },
    });
    expect(detail).toContain("newer Tiltyard");
  },
);

test("a rebuild goes through every player in pages, and mends their rows and the ranks", async () => {
  const [winner, loser] = [await newPlayer("Winner"), await newPlayer("Loser")];
  await (await ladderMatch(winner, loser)).lose(loser);
  await ratingAfter(1, winner);
  const ladder = await ok("GET", "/v1/ladders/normalized");
  const filler = env.DB.prepare("INSERT INTO players (id, name, created_at) VALUES (?, 'Filler', 0)");
  await env.DB.batch(Array.from({ length: 100 }, (_, n) => filler.bind(`0${n}`)));
  await env.DB.batch([
    env.DB.prepare("UPDATE players SET name = 'Stale' WHERE id = ?").bind(winner.id),
    env.DB.prepare("UPDATE ratings SET rating = 1, rounded = 1, counted = 2 WHERE player_id = ?").bind(winner.id),
    env.DB.prepare("DELETE FROM players WHERE id = ?").bind(loser.id),
    env.DB.prepare("DELETE FROM rating_counts"),
  ]);

  const first = await ok("POST", "/v1/rebuild/players", OPERATOR, {});
  const second = await ok("POST", "/v1/rebuild/players", OPERATOR, { cursor: first.next });
  await ok("POST", "/v1/rebuild/ranks", OPERATOR);
  const players = await env.DB.prepare("SELECT count(*) AS n FROM players").first("n");
  expect([first.rebuilt, second.rebuilt, second.next]).toEqual([100, players - 100, null]);
  await eventually(async () => expect(await ok("GET", "/v1/ladders/normalized")).toEqual(ladder));
});
