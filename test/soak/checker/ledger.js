export function addTo(lists, key, item) {
  if (lists.has(key)) lists.get(key).push(item);
  else lists.set(key, [item]);
}

/** Sorts the replies that clients got into what the server has promised. */
export function readLedger(ledger) {
  const told = {
    players: new Map(),
    endpoints: new Map(),
    views: new Map(),
    acts: [],
    tickets: [],
    brackets: new Map(),
    failures: [],
    refusals: [],
  };
  for (const entry of ledger) {
    const { who, transport, method, path, sent, status, text } = entry;
    if (status >= 500 && status !== 503) told.failures.push(entry);
    if (status === 429) told.refusals.push(JSON.parse(text).code);
    if (status >= 300 || text === "") continue;
    const reply = JSON.parse(text);
    const [, , kind, id, part, step, type, seq] = path.split("/");
    if (kind === "players" && method === "POST") told.players.set(reply.player.id, { who, ...reply });
    if (kind === "webhooks" && method === "POST") told.endpoints.set(new URL(reply.url).pathname, { who, ...reply });
    if (kind === "tickets") told.tickets.push(reply);
    if (kind === "tournaments" && reply.pairings) addTo(told.brackets, reply.id, reply);
    if (kind === "matches") addTo(told.views, reply.id, reply);
    if (kind === "matches" && part === "steps")
      told.acts.push({ matchId: id, seat: reply.you, transport, step: Number(step), type, seq, ...JSON.parse(sent) });
  }
  return told;
}
