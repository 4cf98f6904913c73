// The deployable bundle inside a Worker that injects faults and takes the simulation's commands.
import * as product from "../../../dist/worker/index.js";
import { Cause } from "../cause.js";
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
export const LadderActor = underFaults(product.LadderActor, "LADDERS");

const COMMANDS = {
  "/soak/tick": (_, { ms }) => tick(ms),
  "/soak/stop-faults": () => {
    faults.stop();
    const extra = Object.entries(splits).map(([kind, { size }]) => [`extra ${kind}`, size]);
    return { injected: faults.counts, splits: Object.fromEntries(extra) };
  },
  "/soak/d1": (_, { isDown }) => {
    d1.isDown = isDown;
    return Date.now();
  },
  // The call always ends in the actor's eviction.
  "/soak/edit-storage": ({ MATCHES, PLAYERS }, { matchId, playerId, sql }) =>
    (matchId ? MATCHES.get(MATCHES.idFromString(matchId)) : PLAYERS.getByName(playerId))
      .soakEditStorage(sql)
      .catch(String),
};

export default {
  async fetch(request, env, ctx) {
    const command = COMMANDS[new URL(request.url).pathname];
    if (command) return Response.json(await command(env, await request.json()));
    const cause = new Cause(request.headers.get(CAUSE_HEADER) ?? "unnamed");
    return causes.run(cause, () => product.default.fetch(request, withFaults(env), ctx));
  },
};
