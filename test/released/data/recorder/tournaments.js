import { until } from "../api.js";
import { SLOW } from "./matches.js";

export async function makeCup(api) {
  const terms = { name: "Winter Cup", format: "double-elimination", entry: "invited", ...SLOW };
  api.saved.cup = { id: (await api.create("tournament", "/v1/tournaments", "studio", terms)).id };
}

export async function uploadRoster(api) {
  const { cup } = api.saved;
  const roster = "name,ref\nOgier,007\nAngelica,008\nRuggiero,009\nFiordiligi,010\n";
  const { items } = await api.post(`/v1/tournaments/${cup.id}/roster`, api.tokens.studio, roster);
  cup.links = items.map(({ player, link }) => ({ id: player.id, code: link.split("#")[1] }));
}

/** One link is used, and one pairing of the first round is ruled on. The other waits for its players. */
export async function startCup(api) {
  const { cup } = api.saved;
  const path = `/v1/tournaments/${cup.id}`;
  cup.usedLink = cup.links.shift();
  api.signedIn("Ogier", await api.post("/v1/sign-in-links", null, { code: cup.usedLink.code }));
  await api.post(`${path}/start`, api.tokens.studio);
  const called = () =>
    until("the pairings", async () => {
      const playing = (await api.get(path)).pairings.filter(({ status }) => status === "playing");
      return playing.every(({ matchIds }) => matchIds.length > 0) && playing;
    });
  const [ruled, waiting] = await called();
  await api.post(`/v1/matches/${ruled.matchIds[0]}/join`, api.tokens.Ogier, {});
  await api.ok("PUT", `${path}/pairings/${ruled.id}/ruling`, api.tokens.studio, { winner: ruled.a });
  await api.ok("PUT", `${path}/pairings/${waiting.id}/deadline`, api.tokens.studio, { seconds: 7200 });
  await called();
  api.saved.over.ruling = { id: ruled.matchIds[0], seats: { a: "Ogier" } };
}

export async function playSwiss(api) {
  const { studio } = api.tokens;
  const { id } = await api.post("/v1/tournaments", studio, { name: "Spring Tilt", format: "swiss", ...SLOW });
  const tokens = {};
  for (const name of ["Bradamante", "Roland", "Rinaldo", "Ganelon", "Astolfo"]) {
    await api.post(`/v1/tournaments/${id}/entrants`, studio, { player: api.idOf(name), ref: name.slice(0, 3) });
    tokens[api.idOf(name)] = api.tokens[name];
  }
  await api.post(`/v1/tournaments/${id}/start`, studio);
  const { pairings } = await api.finishTournament(id, tokens);
  api.saved.swiss = { id };
  api.saved.over["in a tournament"] = { id: pairings.flatMap(({ matchIds }) => matchIds)[0], seats: {} };
}
