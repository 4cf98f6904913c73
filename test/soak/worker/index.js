// The deployable bundle inside a Worker that injects faults and takes the simulation's orders.
import * as product from "../../../dist/worker/index.js";
import { Cause } from "../dice.js";
import { underFaults } from "./actors.js";
import { withFaults } from "./bindings.js";
import { tick } from "./clock.js";
import { CAUSE_HEADER, causes, d1, faults, splits } from "./state.js";

export const MatchActor = underFaults(product.MatchActor, "MATCHES");
export const PlayerActor = underFaults(product.PlayerActor, "PLAYERS");
export const LobbyActor = underFaults(product.LobbyActor, "LOBBIES");
export const EndpointActor = underFaults(product.EndpointActor, "ENDPOINTS");
export const TournamentActor = underFaults(product.TournamentActor, "TOURNAMENTS");
export const IndexerActor = underFaults(product.IndexerActor, "INDEXERS");

const ORDERS = {
  "/soak/tick": (_, { ms }) => tick(ms),
  "/soak/calm": () => {
    faults.calm();
    const extra = Object.entries(splits).map(([kind, { size }]) => [`extra ${kind}`, size]);
    return { injected: faults.counts, splits: Object.fromEntries(extra) };
  },
  "/soak/d1": (_, { isDown }) => {
    d1.isDown = isDown;
    return Date.now();
  },
  // The call always ends in the actor's eviction.
  "/soak/tamper": ({ MATCHES, PLAYERS }, { matchId, playerId, sql }) =>
    (matchId ? MATCHES.get(MATCHES.idFromString(matchId)) : PLAYERS.getByName(playerId)).soakTamper(sql).catch(String),
};

export default {
  async fetch(request, env, ctx) {
    const order = ORDERS[new URL(request.url).pathname];
    if (order) return Response.json(await order(env, await request.json()));
    const cause = new Cause(request.headers.get(CAUSE_HEADER) ?? "unnamed");
    return causes.run(cause, () => product.default.fetch(request, withFaults(env), ctx));
  },
};
