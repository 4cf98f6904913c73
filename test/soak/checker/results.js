import { verifyTranscript } from "../../../dist/rules/index.js";
import { addTo } from "./replies.js";

const endingOf = ({ result, abortReason }) =>
  result ? `${result.winner ?? "nobody"} wins by ${result.reason}` : `aborted as ${abortReason}`;

export function* transcriptsIn({ matches }) {
  for (const { transcript } of matches.values()) if (transcript) yield transcript;
}

/** Every match is over, no ticket was said to end in two ways, and nobody was paired without being told. */
export function* checkEndings({ replies, stored }) {
  for (const [id, { transcript, view }] of stored.matches) {
    if (!transcript) yield ["unfinished match", id, view ? `It is ${view.status}` : "It does not exist"];
  }
  for (const [player, { own }] of stored.players) {
    for (const { id } of own?.matches ?? []) yield ["unfinished match", id, `Player ${player} is still in it`];
  }
  const ends = new Map();
  for (const { id, status, matchId } of replies.tickets)
    if (status !== "waiting") addTo(ends, id, `${status} ${matchId}`);
  for (const [id, said] of ends) if (new Set(said).size > 1) yield ["two results", id, [...new Set(said)].join(", ")];
  const paired = new Set(replies.tickets.map(({ who, matchId }) => `${who} ${matchId}`));
  // A late copy of a refused request can make a ticket that no client follows. Each may account for one match.
  const unfollowed = new Map();
  for (const { id, key, who } of replies.tickets)
    if (replies.refusedTickets.has(key) && !ends.has(id)) unfollowed.set(id, who);
  for (const { id, origin, seats } of transcriptsIn(stored)) {
    for (const { player } of origin === "ladder" ? Object.values(seats) : []) {
      const { who } = replies.players.get(player.id);
      if (paired.has(`${who} ${id}`)) continue;
      const [ticketId] = [...unfollowed].find(([, owner]) => owner === who) ?? [];
      if (ticketId) unfollowed.delete(ticketId);
      else yield ["stray match", id, `No ticket of player ${player.id} names it`];
    }
  }
}

/** Every view, history and event gives the transcript's result. */
export function* checkResults({ replies, received, stored }) {
  const claims = new Map();
  for (const [id, views] of replies.views) {
    for (const view of views) if (view.result || view.abortReason) addTo(claims, id, ["A view", view]);
  }
  for (const { type, data } of received) {
    if (type === "match.finished" || type === "match.aborted") addTo(claims, data.matchId, ["An event", data]);
  }
  for (const { history } of stored.players.values())
    for (const past of history) addTo(claims, past.id, ["A history", past]);

  for (const transcript of transcriptsIn(stored)) {
    const { id, seats, result } = transcript;
    for (const [source, claim] of claims.get(id) ?? []) {
      if (endingOf(claim) !== endingOf(transcript))
        yield ["two results", id, `${source} says ${endingOf(claim)}, and the transcript ${endingOf(transcript)}`];
    }
    for (const [seat, place] of Object.entries(seats)) {
      const player = stored.players.get(place?.player.id);
      // A bot has no history, and a deleted player's is erased.
      const rows = player?.history.filter((past) => past.id === id);
      if (rows && rows.map((row) => row.seat).join() !== (result && player.status !== "deleted" ? seat : ""))
        yield ["wrong history", id, `Seat ${seat}'s history lists it ${rows.length} times`];
    }
  }
}

export function* checkTranscripts({ stored }) {
  for (const transcript of transcriptsIn(stored)) {
    const { ok, fault } = verifyTranscript(transcript);
    if (!ok) yield ["bad transcript", transcript.id, fault];
    else if (!stored.signingKeys.some(({ publicKey }) => publicKey === transcript.signature.publicKey))
      yield ["bad transcript", transcript.id, "The key that signed it is not the server's"];
  }
}
