import { type Bindings, NAMESPACES } from "./env.ts";
import { JURISDICTIONS } from "./settings.ts";

/**
 * Restricts every Durable Object namespace to the JURISDICTION setting. This changes the id that each name maps to, so
 * the setting cannot be changed once there is data. The local runtime has no jurisdictions.
 */
export function inJurisdiction(bindings: Bindings): Bindings {
  const { JURISDICTION, LOCAL } = bindings as { JURISDICTION?: string; LOCAL?: string };
  const jurisdiction = JURISDICTIONS.find((each) => each === JURISDICTION);
  if (!jurisdiction || LOCAL === "on") return bindings;
  const restricted = NAMESPACES.map((name) => [name, bindings[name].jurisdiction(jurisdiction)]);
  return { ...bindings, ...Object.fromEntries(restricted) };
}
