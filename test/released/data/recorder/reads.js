import { CLOCK_FIELDS } from "./recording.js";

const ALL = "?limit=200";

async function readMatches(api) {
  const { over, unfinished, players } = api.saved;
  const viewers = ({ seats }) => [null, ...Object.values(seats).filter((name) => name in players)];
  for (const match of Object.values(over)) {
    for (const as of viewers(match)) await api.read("matches that are over", `/v1/matches/${match.id}`, as);
    const { status, text } = await api.call("GET", `/v1/matches/${match.id}/transcript`);
    if (status !== 200) throw new Error(`A match that should be over has no transcript: ${text}`);
    match.transcript = text;
  }
  for (const match of Object.values(unfinished)) {
    for (const as of viewers(match)) await api.read("unfinished matches", `/v1/matches/${match.id}`, as, CLOCK_FIELDS);
  }
}

async function readPlayers(api) {
  const { banned, deleted } = api.saved.refused.players;
  const names = ["Bradamante", "Roland", "Oliver", "Rinaldo", "Marfisa", "Ogier"];
  for (const name of names) {
    await api.read("players", "/v1/players/me", name, CLOCK_FIELDS);
    for (const game of ["joust", "arena"]) await api.read("habits", `/v1/players/me/predictability?game=${game}`, name);
  }
  const brackets = ["normalized", "common"];
  for (const bracket of brackets) await api.read("ladders", `/v1/ladders/${bracket}`);
  for (const id of [...names.map((name) => api.idOf(name)), banned.id, deleted.id]) {
    await api.read("players", `/v1/players/${id}`);
    await api.read("match histories", `/v1/players/${id}/matches${ALL}`);
    for (const bracket of brackets) {
      await api.read("rating histories", `/v1/players/${id}/ratings/${bracket}`);
      await api.read("ladders", `/v1/ladders/${bracket}/players/${id}`);
    }
  }
}

async function readOrganizers(api) {
  const { rulesets, swiss, cup, webhook } = api.saved;
  await api.read("keys", "/v1/keys", "operator");
  await api.read("keys", "/v1/signing-keys");
  for (const id of rulesets) await api.read("custom rulesets", `/v1/rulesets/${id}`);
  for (const as of ["studio", "rotated"]) await api.read("tournaments", "/v1/tournaments", as);
  for (const { id } of [swiss, cup]) {
    for (const as of [null, "studio"]) await api.read("tournaments", `/v1/tournaments/${id}`, as);
  }
  for (const path of ["", `/${webhook.id}`, `/${webhook.id}/deliveries${ALL}`]) {
    await api.read("webhooks", `/v1/webhooks${path}`, "studio");
  }
}

export async function readEverything(api) {
  await readMatches(api);
  await readPlayers(api);
  await readOrganizers(api);
}
