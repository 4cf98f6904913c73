import { isDeepStrictEqual } from "node:util";

/** Each request has a `reason` of its own, which finds its entry. */
function* checkInventory(player, acknowledged, { ledger, items }) {
  for (const { request, entry } of acknowledged) {
    const entries = ledger.filter(({ reason }) => reason === request.reason);
    if (entries.length > 1) yield ["double grant", player, `${request.reason} has ${entries.length} entries`];
    if (!entries.some((each) => isDeepStrictEqual(each, entry)))
      yield ["lost grant", player, `The ledger lacks ${JSON.stringify(entry)}`];
  }
  let owned = [];
  for (const [i, { number, granted, revoked, reason }] of ledger.entries()) {
    const { grant = [], revoke = [] } = acknowledged.find(({ request }) => request.reason === reason)?.request ?? {};
    const expected = [i + 1, grant.filter((id) => !owned.includes(id)), revoke.filter((id) => owned.includes(id))];
    if (!isDeepStrictEqual([number, granted, revoked], expected))
      yield ["wrong ledger", player, `Entry ${number} should be ${JSON.stringify(expected)}`];
    owned = [...owned.filter((id) => !revoked.includes(id)), ...granted];
  }
  if (!isDeepStrictEqual(items.toSorted(), owned.toSorted()))
    yield ["wrong inventory", player, `It has [${items}], and the ledger gives [${owned}]`];
}

/** An acknowledged grant is in the ledger once, and the inventory follows from the ledger. */
export function* checkGrants({ replies, stored }) {
  for (const [player, acknowledged] of replies.grants)
    yield* checkInventory(player, acknowledged, stored.inventories.get(player));
}
