import { expect, test } from "vitest";
import { silenceLogs } from "../support/receiver.ts";
import { newKey, newPlayer, OPERATOR, ok, refused, stopClock, withoutTable } from "../support/runtime.ts";

const find = (q, rest = "") => ok("GET", `/v1/players?q=${encodeURIComponent(q)}${rest}`, OPERATOR);
const names = async (q) => (await find(q)).items.map(({ player }) => player.name);
const audit = async (token) => (await ok("GET", "/v1/audit", token)).items;

test("the operator finds a player by id or by the start of a name", async () => {
  const [ida] = await Promise.all(
    ["Ida", "ida", "IDAHO", "Frida", "100% Otto", "Émile"].map((name) => newPlayer(name)),
  );
  await ok("PUT", `/v1/players/${ida.id}/ban`, OPERATOR, { reason: "Spam" });
  expect((await find(ida.id)).items).toMatchObject([{ player: { name: "Ida" }, ban: { reason: "Spam" }, keyId: null }]);
  expect([await names("%"), await names("100%"), await names("E\u0301m")]).toEqual([[], ["100% Otto"], ["Émile"]]);
  const paged = [];
  for (let page = await find("iD", "&limit=1"); ; page = await find("iD", `&limit=1&cursor=${page.next}`)) {
    paged.push(page.items[0].player.name);
    if (!page.next) break;
  }
  expect(paged.sort()).toEqual(["IDAHO", "Ida", "ida"]);
  await ok("DELETE", `/v1/players/${ida.id}`, OPERATOR);
  expect([await names(ida.id), await names("ida")]).toEqual([[], ["ida", "IDAHO"]]);
  await refused(403, "forbidden", "GET", "/v1/players?q=i", (await newKey()).key);
  await refused(422, "invalid_request", "GET", "/v1/players?q=+", OPERATOR);
});

test("the audit log has each change, shows a key only its own, and forgets after 400 days", async () => {
  const [clock, { key, id }, other] = [stopClock(), await newKey(), await newKey()];
  const { player } = await ok("PUT", "/v1/external-players/user-1", key, { name: "Ida" });
  const path = `/v1/players/${player.id}/ban`;
  await refused(403, "forbidden", "PUT", path, other.key);
  clock.pass(1);
  await ok("PUT", `${path}?dryRun=true`, key);
  clock.pass(1);
  await ok("DELETE", path, OPERATOR);
  expect(await audit(key)).toMatchObject([{ by: `key:${id}`, action: "banPlayer", method: "PUT", path, status: 204 }]);
  expect(await audit(other.key)).toEqual([]);
  expect((await audit(OPERATOR)).slice(0, 3)).toMatchObject([
    { by: "operator", method: "DELETE", at: clock.in(0) },
    { action: "banPlayer" },
    { action: "createKey" },
  ]);
  clock.pass(401 * 86_400);
  await ok("PUT", path, OPERATOR);
  expect(await audit(OPERATOR)).toHaveLength(1);
});

test("a change stands while the audit log cannot be written", async () => {
  const player = await newPlayer();
  silenceLogs();
  await withoutTable("audit", () => ok("PUT", `/v1/players/${player.id}/ban`, OPERATOR));
  await refused(403, "banned", "POST", "/v1/tokens", null, { refreshToken: player.refreshToken });
});
