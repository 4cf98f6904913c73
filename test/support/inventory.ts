import { OPERATOR, ok } from "./runtime.ts";

export const LANCE = "lance/giga";
export const HELM = "helm/rare";

/** A duelist who wears these items. */
export function wearing(...ids) {
  const secondaries = { lance: "control", helm: "initiative" };
  const pieces = ids.map((id) => id.split("/"));
  const gear = Object.fromEntries(pieces.map(([slot, rarity]) => [slot, { rarity, secondary: secondaries[slot] }]));
  return { archetype: "duelist", gear };
}

/** The arguments of `call`, `ok` or `refused`. */
export const granting = ({ id }, body, key?, token = OPERATOR) => [
  "POST",
  `/v1/players/${id}/grants`,
  token,
  body,
  { headers: key ? { "idempotency-key": key } : {} },
];

export const grant = (player, ...ids) => ok(...granting(player, { grant: ids }));
export const revoke = (player, ...ids) => ok(...granting(player, { revoke: ids }));

export const ownedBy = async ({ token }) =>
  (await ok("GET", "/v1/players/me/inventory?limit=200", token)).items.map(({ id }) => id);
