export function addTo(lists, key, item) {
  if (lists.has(key)) lists.get(key).push(item);
  else lists.set(key, [item]);
}

/** Sorts the replies that clients got into what the server has promised. */
export function groupReplies(replyLog) {
  const replies = {
    players: new Map(),
    endpoints: new Map(),
    views: new Map(),
    moves: [],
    tickets: [],
    /** The Idempotency-Keys of tickets that were refused for good, so that their clients stopped asking. */
    refusedTickets: new Set(),
    brackets: new Map(),
    failures: [],
    refusals: [],
    /** By `who`. */
    deleted: new Set(),
    /** By id, the states that acknowledged calls have asked for. A late copy of any of them may come last. */
    banStates: new Map(),
    /** Each as `{ladder, key, isScheduled, number, startsAt}`. */
    seasons: [],
    /** Each as `{matchId, voidedAt, refunds}`. */
    voids: [],
    /** The ids of the matches and players that a void was asked for, whatever the answer. */
    voidsAsked: new Set(),
    /** By player id, each as `{request, entry}`. */
    grants: new Map(),
  };
  for (const entry of replyLog) {
    const { who, transport, method, path, key, sent, status, text } = entry;
    const [, , kind, id, part, step, type, seq] = path.split("/");
    if (status >= 500 && status !== 503) replies.failures.push(entry);
    if (status === 429) replies.refusals.push(JSON.parse(text).code);
    if (kind === "tickets" && key && /"code":"(quota_exceeded|already_queued)"/.test(text))
      replies.refusedTickets.add(key);
    if (part === "void") replies.voidsAsked.add(id);
    if (status >= 300) continue;
    if (part === "ban") addTo(replies.banStates, id, method === "PUT" ? "banned" : "active");
    if (path === "/v1/players/me" && method === "DELETE") replies.deleted.add(who);
    if (text === "") continue;
    const reply = JSON.parse(text);
    if (part === "void") replies.voids.push(...(reply.items ?? [reply]));
    if (part === "grants" && method === "POST") addTo(replies.grants, id, { request: JSON.parse(sent), entry: reply });
    if (part === "seasons" && method === "POST")
      replies.seasons.push({ ladder: id, key, isScheduled: "startsAt" in JSON.parse(sent), ...reply });
    if (path === "/v1/players" && method === "POST") replies.players.set(reply.player.id, { who, ...reply });
    if (kind === "webhooks" && method === "POST") replies.endpoints.set(new URL(reply.url).pathname, { who, ...reply });
    if (kind === "tickets") replies.tickets.push({ who, key, ...reply });
    if (kind === "tournaments" && reply.pairings) addTo(replies.brackets, reply.id, reply);
    if (kind === "matches" && part !== "void") addTo(replies.views, reply.id, reply);
    if (kind === "matches" && part === "steps")
      replies.moves.push({
        matchId: id,
        seat: reply.you,
        transport,
        step: Number(step),
        type,
        seq,
        ...JSON.parse(sent),
      });
  }
  return replies;
}
