import { expect, test } from "vitest";
import { clientHarness } from "./harness.ts";

const { rider, operator } = clientHarness({ TILTYARD_GEAR: "owned" });
const loadout = { archetype: "duelist", gear: { lance: { rarity: "giga", secondary: "control" } } };

test("a grant counts once however it is repeated, and a search rejects when its gear is revoked", async () => {
  const [player, studio] = [await rider(), operator()];
  const { client } = player;
  const { id } = await client.me();
  const catalog = await client.inventory.catalog();
  expect([catalog.enforced, catalog.items.length]).toEqual([true, 77]);
  expect(await client.inventory.isEnforced()).toBe(true);
  const buy = () => studio.inventory.grant(id, { grant: ["lance/giga"] }, { idempotencyKey: "receipt-1" });
  expect(await buy()).toEqual(await buy());
  expect(await client.inventory.owned()).toEqual({ items: [{ id: "lance/giga" }], enforced: true });

  const search = client.ladder.findMatch({ ladder: "geared", loadout }).catch((error) => error);
  await expect.poll(async () => (await client.me()).ticket, { timeout: 10_000 }).not.toBeNull();
  await studio.inventory.grant(id, { revoke: ["lance/giga"] });
  expect(await search).toMatchObject({ code: "not_owned", problem: { items: ["lance/giga"] } });
  expect((await studio.inventory.ledger(id)).items.map(({ number }) => number)).toEqual([2, 1]);
});
