import { DUELIST, newPlayer, OPERATOR, ok } from "./runtime.ts";

export const newPlayers = (count) => Promise.all(Array.from({ length: count }, (_, i) => newPlayer(`Rider ${i}`)));

export async function externalPlayer(key, externalId, name = "Rider") {
  const { player, token, refreshToken } = await ok("PUT", `/v1/external-players/${externalId}`, key, { name });
  return { id: player.id, token, refreshToken };
}

export const me = ({ token }) => ok("GET", "/v1/players/me", token);

// Each of these gives the arguments of `call`, `ok` or `refused`.

export const challenge = ({ token }, opponent?) => [
  "POST",
  "/v1/matches",
  token,
  { loadout: DUELIST, opponent: opponent && { player: opponent.id } },
];
export const join = ({ token }, { id }) => ["POST", `/v1/matches/${id}/join`, token, { loadout: DUELIST }];
export const block = ({ token }, { id }, method = "PUT") => [method, `/v1/players/me/blocks/${id}`, token];
export const ban = ({ id }, terms?, token = OPERATOR) => ["PUT", `/v1/players/${id}/ban`, token, terms];
export const refresh = ({ refreshToken }) => ["POST", "/v1/tokens", null, { refreshToken }];
export const report = ({ token }, { id }, fields = {}) => [
  "POST",
  "/v1/reports",
  token,
  { player: id, reason: "name", ...fields },
];
