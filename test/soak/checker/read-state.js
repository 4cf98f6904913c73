import { keyOf, scopeOf } from "./rating-keys.js";

const AT_ONCE = 8;
/** What a refused refresh token says of its account. */
const SIGN_IN_REFUSALS = { banned: "banned", unauthenticated: "deleted" };

async function mapOf(keys, read) {
  const values = new Map();
  const queue = new Set(keys).values();
  const worker = async () => {
    for (const key of queue) values.set(key, await read(key));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return values;
}

/** A busy runtime can close an idle connection just as it is used again. */
function fetchWithRetries(url, init, tries = 5) {
  return fetch(url, init).catch((error) =>
    tries > 1 ? fetchWithRetries(url, init, tries - 1) : Promise.reject(error),
  );
}

/** Reads, through the public API, everything that anybody has mentioned. `wait(ms)` lets the server's time pass. */
export async function readState({ url, operatorKey, wait }, replies, received) {
  let waiting = null;
  async function ask(path, init) {
    const response = await fetchWithRetries(`${url}/v1${path}`, init);
    const body = await response.json();
    if (body.code === "rate_limited") {
      waiting ??= wait(1000 * body.retryAfter).finally(() => {
        waiting = null;
      });
      await waiting;
      return ask(path, init);
    }
    if (response.status === 404) return null;
    if (response.ok || (path === "/tokens" && body.code in SIGN_IN_REFUSALS)) return body;
    throw new Error(`The checker got ${response.status} from ${path}: ${body.detail}`);
  }
  const asOperator = { headers: { authorization: `Bearer ${operatorKey}` } };
  async function list(path, query = {}) {
    const { items = [], next } =
      (await ask(`${path}?${new URLSearchParams({ limit: 200, ...query })}`, asOperator)) ?? {};
    return next ? [...items, ...(await list(path, { ...query, cursor: next }))] : items;
  }
  const listSeason = (path, key) => list(`${path}/${scopeOf(key).bracket}`, { season: scopeOf(key).season });

  // A read can settle a clock or wake an outbox, which would hide a lost alarm. So D1 comes first, and matches last.
  const indexed = await mapOf(replies.players.keys(), (id) => ask(`/players/${id}`));
  const ladders = await list("/ladders");
  const used = new Set(replies.tickets.map(({ bracket }) => bracket));
  const keys = ladders.flatMap(({ brackets, season: latest }) =>
    brackets
      .filter((bracket) => used.has(bracket))
      .flatMap((bracket) => Array.from({ length: latest }, (_, i) => keyOf({ bracket, season: i + 1 }))),
  );
  const standings = await mapOf(keys, (key) => listSeason("/ladders", key));
  const seasons = await mapOf(
    ladders.map(({ id }) => id),
    async (id) => (await list(`/ladders/${id}/seasons`)).reverse(),
  );
  const records = await mapOf(replies.players.keys(), async (id) => {
    // Only an export has a player's own ratings in past seasons, or any of a banned player's.
    const { ratings = {} } = (await ask(`/players/${id}/export`, asOperator)) ?? {};
    const changesIn = async (key) => (await listSeason(`/players/${id}/ratings`, key)).reverse();
    const changes = await mapOf(Object.keys(ratings), changesIn);
    return { ratings, changes, history: await list(`/players/${id}/matches`) };
  });
  const inventories = await mapOf(replies.grants.keys(), async (id) => ({
    ledger: (await list(`/players/${id}/grants`)).reverse(),
    items: (await list(`/players/${id}/inventory`)).map((item) => item.id),
  }));
  const tournaments = await mapOf(replies.brackets.keys(), (id) => ask(`/tournaments/${id}`));
  const players = await mapOf(replies.players.keys(), async (id) => {
    const body = JSON.stringify({ refreshToken: replies.players.get(id).refreshToken });
    const { token, code } = await ask("/tokens", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
    const own = token && (await ask("/players/me", { headers: { authorization: `Bearer ${token}` } }));
    return { status: SIGN_IN_REFUSALS[code] ?? "active", own, indexed: indexed.get(id), ...records.get(id) };
  });
  const mentioned = [
    ...replies.views.keys(),
    ...replies.tickets.flatMap(({ matchId }) => matchId ?? []),
    ...received.flatMap(({ data }) => data.matchId ?? []),
    ...[...players.values()].flatMap(({ history }) => history.map(({ id }) => id)),
    ...[...players.values()].flatMap(({ changes }) => [...changes.values()].flat().map(({ matchId }) => matchId)),
    ...[...tournaments.values()].flatMap((each) => each?.pairings.flatMap(({ matchIds }) => matchIds) ?? []),
  ];
  const matches = await mapOf(mentioned, async (id) => {
    const transcript = await ask(`/matches/${id}/transcript`);
    return { transcript, view: transcript && transcript.origin !== "ladder" ? null : await ask(`/matches/${id}`) };
  });
  return {
    players,
    ladders,
    seasons,
    standings,
    inventories,
    tournaments,
    matches,
    signingKeys: await list("/signing-keys"),
  };
}
