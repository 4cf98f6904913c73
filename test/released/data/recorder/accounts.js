const SCOPES = ["matches", "tournaments", "webhooks", "players"];
const GUESTS = ["Roland", "Oliver", "Rinaldo", "Ganelon", "Astolfo", "Turpin", "Namo"];

export async function makeKeys(api) {
  const { operator } = api.tokens;
  const studio = await api.create("key", "/v1/keys", "operator", { name: "Studio", scopes: SCOPES });
  const rotated = await api.post("/v1/keys", operator, { name: "Rotated", scopes: ["tournaments"] });
  const revoked = await api.post("/v1/keys", operator, { name: "Revoked", scopes: ["tournaments"] });
  const renewed = await api.post(`/v1/keys/${rotated.id}/rotate`, operator, { overlapSeconds: 60 });
  await api.ok("DELETE", `/v1/keys/${revoked.id}`, operator);
  api.saved.keys = { studio: studio.key, rotated: renewed.key };
  api.saved.refused.keys = { "rotated away": rotated.key, revoked: revoked.key };
  Object.assign(api.tokens, api.saved.keys);
}

export async function makePlayers(api) {
  const cosmetics = { tabard: { field: "azure", pattern: "bend", patternTincture: "or", charge: "lion" } };
  await api.signUp("Bradamante", { cosmetics, region: "weur" });
  for (const name of GUESTS) await api.signUp(name);
  await api.ok("PATCH", "/v1/players/me", api.tokens.Rinaldo, { name: "Rinaldo di Montalbán" });
  const external = { path: "/v1/external-players/user-4711", body: { name: "Marfisa" } };
  api.signedIn("Marfisa", await api.ok("PUT", external.path, api.tokens.studio, external.body));
  api.saved.external = { ...external, id: api.idOf("Marfisa") };
}

/** After their matches, so that those show how a banned and a deleted player appear. */
export async function closeAccounts(api) {
  const { players, refused } = api.saved;
  const [banned, deleted, signedOut] = [players.Ganelon, players.Astolfo, players.Oliver];
  await api.ok("PUT", `/v1/players/${banned.id}/ban`, api.tokens.operator);
  await api.ok("DELETE", "/v1/players/me", api.tokens.Astolfo);
  const body = { refreshToken: signedOut.refreshToken };
  api.signedIn("Oliver", await api.post("/v1/players/me/sign-out", api.tokens.Oliver, body, crypto.randomUUID()));
  refused.players = { banned, deleted, "signed out": signedOut };
  delete players.Ganelon;
  delete players.Astolfo;
}
