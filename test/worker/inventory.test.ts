import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { INVENTORY_LIMITS } from "../../src/api/inventory.ts";
import { externalPlayer } from "../support/accounts.ts";
import { grant, granting, HELM, LANCE, ownedBy, revoke } from "../support/inventory.ts";
import { call, newKey, newPlayer, OPERATOR, ok, refused } from "../support/runtime.ts";

const stubOf = ({ id }) => env.PLAYERS.getByName(id);
const ledgerOf = async ({ token }) => (await ok("GET", "/v1/players/me/grants", token)).items;
const setItems = (player, items) => runInDurableObject(stubOf(player), ({ storage }) => storage.write({ items }));

async function pagesOf(path, token, limit) {
  const pages = [await ok("GET", `${path}?limit=${limit}`, token)];
  while (pages.at(-1).next) pages.push(await ok("GET", `${path}?limit=${limit}&cursor=${pages.at(-1).next}`, token));
  return pages.map(({ items }) => items);
}

test("the catalog lists the joust's 77 items, and both it and an inventory say whether ownership is checked", async () => {
  const pages = await pagesOf("/v1/items", null, 50);
  expect(pages.map(({ length }) => length)).toEqual([50, 27]);
  expect(pages.flat()).toContainEqual({ id: LANCE, games: ["joust"] });
  const { token } = await newPlayer();
  for (const path of ["/v1/items", "/v1/players/me/inventory"]) {
    expect((await ok("GET", path, token)).enforced).toBe(false);
    expect((await ok("GET", path, token, undefined, { settings: { GEAR: "owned" } })).enforced).toBe(true);
  }
});

test("the ledger records what each request changed, and it and the inventory come in pages", async () => {
  const { key, id: keyId } = await newKey();
  const player = await externalPlayer(key, "buyer");
  await ok(...granting(player, { grant: [LANCE, HELM, LANCE], reason: "Sale" }, "r1", key));
  await grant(player, LANCE, "armor/common");
  await revoke(player, HELM, "helm/giga");
  const ledger = [
    [
      { number: 3, keyId: null, granted: [], revoked: [HELM], reason: null },
      { number: 2, keyId: null, granted: ["armor/common"], revoked: [], reason: null },
    ],
    [{ number: 1, keyId, granted: [LANCE, HELM], revoked: [], reason: "Sale" }],
  ];
  for (const [id, token] of [
    ["me", player.token],
    [player.id, key],
    [player.id, OPERATOR],
  ]) {
    expect(await pagesOf(`/v1/players/${id}/grants`, token, 2)).toMatchObject(ledger);
    expect(await pagesOf(`/v1/players/${id}/inventory`, token, 1)).toEqual([[{ id: "armor/common" }], [{ id: LANCE }]]);
  }
});

test("only the operator and the player's own key, with its scope, may grant or look", async () => {
  const [own, other, unscoped] = [await newKey(), await newKey(), await newKey(["matches"])];
  const [player, guest] = [await externalPlayer(own.key, "private"), await newPlayer()];
  for (const [target, token] of [
    [player, other.key],
    [player, unscoped.key],
    [player, player.token],
    [player, guest.token],
    [guest, own.key],
  ]) {
    await refused(403, "forbidden", ...granting(target, { grant: [LANCE] }, "k", token));
    for (const list of ["inventory", "grants"])
      await refused(403, "forbidden", "GET", `/v1/players/${target.id}/${list}`, token);
  }
  await refused(404, "not_found", ...granting({ id: "0".repeat(32) }, { grant: [LANCE] }));
  expect([await ownedBy(player), await ownedBy(guest)]).toEqual([[], []]);
});

test("a repeat changes nothing: at once, after a revocation, a restart and a new token secret", async () => {
  const player = await newPlayer();
  const request = granting(player, { grant: [LANCE, HELM] }, "receipt");
  const replies = await Promise.all([1, 2, 3].map(() => call(...request)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
  await revoke(player, LANCE);
  await abortAllDurableObjects();
  const rotated = { ...request[4], settings: { TILTYARD_TOKEN_SECRET: "another-token-secret-0123456789-0123" } };
  expect(await call(...request.with(4, rotated))).toMatchObject({ status: 200, body: replies[0].body });
  expect(await call(...granting(player, { grant: [HELM, LANCE] }, "receipt"))).toMatchObject({ status: 200 });
  await refused(422, "idempotency_key_reused", ...granting(player, { grant: [LANCE] }, "receipt"));
  expect([await ownedBy(player), (await ledgerOf(player)).length]).toEqual([[HELM], 2]);
  expect(await call(...granting(await newPlayer(), { grant: [LANCE] }, "receipt"))).toMatchObject({ status: 201 });
});

test("the inventory is what the first sending of each request makes it, and the ledger replays to it", async () => {
  const items = [LANCE, HELM, "armor/epic"];
  const bodies = fc.tuple(fc.subarray(items, { minLength: 1 }), fc.nat(3)).map(([ids, cut]) => ({
    grant: ids.slice(0, cut),
    revoke: ids.slice(cut),
  }));
  const applied = (owned, added, removed) => [...new Set([...owned, ...added])].filter((id) => !removed.includes(id));
  const sendings = fc.array(fc.nat(3), { minLength: 4, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(fc.array(bodies, { minLength: 4, maxLength: 4 }), sendings, async (requests, order) => {
      const player = await newPlayer();
      for (const n of order) await ok(...granting(player, requests[n], `key-${n}`));
      const expected = [...new Set(order)].reduce((all, n) => applied(all, requests[n].grant, requests[n].revoke), []);
      const replayed = (await ledgerOf(player)).reduceRight(
        (all, each) => applied(all, each.granted, each.revoked),
        [],
      );
      expect([await ownedBy(player), replayed.sort()]).toEqual([expected.sort(), expected]);
    }),
    { numRuns: 8 },
  );
});

test.each([
  [{ grant: [LANCE, "lance/mega"] }, 'grant.1: There is no item "lance/mega"'],
  [{ grant: [LANCE], revoke: ["__proto__"] }, 'revoke.0: There is no item "__proto__"'],
  [{ grant: [LANCE], revoke: [LANCE] }, '"lance/giga" is also in grant'],
  [{ grant: [] }, "Name 1 to 100 items"],
  [{ grant: Array(60).fill(LANCE), revoke: Array(41).fill(HELM) }, "Name 1 to 100 items"],
  [{ grant: [LANCE], reason: "x".repeat(201) }, "at most 200 characters"],
])("a bad request names its cause, and changes nothing: %#", async (body, cause) => {
  const player = await newPlayer();
  expect((await refused(422, "invalid_request", ...granting(player, body, "k"))).detail).toContain(cause);
  expect(await ok(...granting(player, { grant: [HELM] }, "k"))).toMatchObject({ number: 1 });
  expect(await ownedBy(player)).toEqual([HELM]);
});

test("a full inventory or ledger refuses a grant and takes a revocation, even of an item that no game lists", async () => {
  const player = await newPlayer();
  await setItems(
    player,
    Array.from({ length: INVENTORY_LIMITS.itemsPerPlayer }, (_, n) => `old/${n}`),
  );
  expect((await refused(429, "quota_exceeded", ...granting(player, { grant: [LANCE] }))).detail).toContain(
    "2000 items",
  );
  const swap = await ok(...granting(player, { grant: [LANCE], revoke: ["old/0"] }));
  await runInDurableObject(stubOf(player), ({ storage }) =>
    storage.grants.add({ ...swap, number: INVENTORY_LIMITS.grantsPerPlayer }, null, ""),
  );
  expect((await revoke(player, LANCE)).revoked).toEqual([LANCE]);
  for (const body of [{ grant: [HELM] }, { revoke: [LANCE] }])
    expect((await refused(429, "quota_exceeded", ...granting(player, body))).detail).toContain("ledger");
});

test("the feed tells of each change once, and wakes a long poll", async () => {
  const player = await newPlayer();
  const feed = (query = "") => ok("GET", `/v1/players/me/events${query}`, player.token);
  const { next } = await feed();
  const waiting = feed(`?after=${next}&wait=20`);
  for (const key of ["first", "first", "changes nothing"]) await ok(...granting(player, { grant: [LANCE] }, key));
  expect((await waiting).items).toMatchObject([{ type: "inventory.changed", grantNumber: 1 }]);
  await revoke(player, LANCE);
  expect((await feed(`?after=${next}`)).items.map(({ grantNumber }) => grantNumber)).toEqual([1, 3]);
});

test("an export has the inventory and the ledger, and a deletion erases both", async () => {
  const player = await newPlayer();
  const entry = await ok(...granting(player, { grant: [LANCE], reason: "Birthday" }, "gift"));
  const exported = await ok("GET", "/v1/players/me/export", player.token);
  expect(exported).toMatchObject({ inventory: [LANCE], grants: { items: [entry], next: null } });
  await ok("DELETE", "/v1/players/me", player.token);
  const rows = await runInDurableObject(stubOf(player), (_, { storage }) =>
    storage.sql.exec("SELECT body FROM grants UNION ALL SELECT body FROM ledger").toArray(),
  );
  expect(JSON.stringify(rows)).not.toMatch(/lance|Birthday/);
  await refused(404, "not_found", ...granting(player, { grant: [LANCE] }));
  await refused(404, "not_found", "GET", `/v1/players/${player.id}/inventory`, OPERATOR);
});
