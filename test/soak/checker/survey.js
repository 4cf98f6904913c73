const AT_ONCE = 8;

async function mapOf(keys, read) {
  const values = new Map();
  const queue = new Set(keys).values();
  const lane = async () => {
    for (const key of queue) values.set(key, await read(key));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return values;
}

/** Reads, through the public API, everything that anybody has mentioned. */
export async function survey(url, told, heard) {
  async function ask(path, init) {
    const response = await fetch(`${url}/v1${path}`, init);
    const body = await response.json();
    if (response.ok || response.status === 404) return response.ok ? body : null;
    throw new Error(`The checker got ${response.status} from ${path}: ${body.detail}`);
  }
  async function list(path, cursor) {
    const { items, next } = await ask(`${path}?limit=200${cursor ? `&cursor=${encodeURIComponent(cursor)}` : ""}`);
    return next ? [...items, ...(await list(path, next))] : items;
  }

  // Reading a match settles its clock and wakes its outbox, which would hide a lost alarm. So matches come last.
  const players = await mapOf(told.players.keys(), async (id) => {
    const { ratings } = await ask(`/players/${id}`);
    const brackets = [...Object.keys(ratings), ...told.tickets.map(({ bracket }) => bracket)];
    const changes = await mapOf(brackets, async (bracket) =>
      (await list(`/players/${id}/ratings/${bracket}`)).reverse(),
    );
    return { ratings, changes, history: await list(`/players/${id}/matches`) };
  });
  const tournaments = await mapOf(told.brackets.keys(), (id) => ask(`/tournaments/${id}`));
  const unfinished = await mapOf(told.players.keys(), async (id) => {
    const body = JSON.stringify({ refreshToken: told.players.get(id).refreshToken });
    const { token } = await ask("/tokens", { method: "POST", headers: { "content-type": "application/json" }, body });
    return (await ask("/players/me", { headers: { authorization: `Bearer ${token}` } })).matches;
  });
  const mentioned = [
    ...told.views.keys(),
    ...told.tickets.flatMap(({ matchId }) => matchId ?? []),
    ...heard.flatMap(({ data }) => data.matchId ?? []),
    ...[...players.values()].flatMap(({ history }) => history.map(({ id }) => id)),
    ...[...tournaments.values()].flatMap((each) => each?.pairings.flatMap(({ matchIds }) => matchIds) ?? []),
  ];
  const matches = await mapOf(mentioned, async (id) => {
    const transcript = await ask(`/matches/${id}/transcript`);
    return { transcript, view: transcript ? null : await ask(`/matches/${id}`) };
  });
  return { players, tournaments, unfinished, matches, signingKeys: await list("/signing-keys") };
}
