import { transcriptsIn } from "./results.js";

const winnerOf = (transcript) => transcript?.seats[transcript.result?.winner]?.player.id ?? null;
const outcomeOf = ({ a, b, winner, decision, matchIds }) => JSON.stringify({ a, b, winner, decision, matchIds });

function* checkPairing(id, pairing, matches) {
  const { a, b, status, decision, score, winner, matchIds } = pairing;
  if (matchIds.length === 0) return;
  if (status !== "finished") yield ["unfinished tournament", id, `Pairing ${pairing.id} is ${status}`];
  const winners = matchIds.map((matchId) => winnerOf(matches.get(matchId).transcript));
  const [aWins, bWins] = [a, b].map((player) => winners.filter((each) => each === player).length);
  const isScored = score.a === aWins && score.b === bWins;
  // Staying away loses the whole pairing, whoever led it.
  const agrees =
    {
      forfeit: winner === winners.at(-1),
      "double-forfeit": isScored && winner === null && matches.get(matchIds.at(-1)).transcript?.result === null,
    }[decision] ??
    (isScored && (aWins === bWins || winner === (aWins > bWins ? a : b)));
  if (!agrees) yield ["two results", id, `Pairing ${pairing.id} is ${outcomeOf(pairing)}, after wins by ${winners}`];
}

/** Every tournament finishes, with a bracket that agrees with its matches and with all that was said of it. */
export function* checkTournaments({ replies, received, stored }) {
  const listed = new Set();
  for (const [id, tournament] of stored.tournaments) {
    if (tournament?.status !== "finished") yield ["unfinished tournament", id, `It is ${tournament?.status ?? "gone"}`];
    const pairings = tournament?.pairings ?? [];
    for (const pairing of pairings) yield* checkPairing(id, pairing, stored.matches);
    for (const { matchIds } of pairings) for (const matchId of matchIds) listed.add(matchId);
    const said = [
      ...replies.brackets.get(id).flatMap((view) => view.pairings),
      ...received.flatMap(({ data }) => (data.tournamentId === id && data.pairing) || []),
    ];
    for (const earlier of said.filter(({ status }) => status === "finished")) {
      const final = pairings.find((pairing) => pairing.id === earlier.id) ?? {};
      if (outcomeOf(earlier) !== outcomeOf(final))
        yield ["two results", id, `Pairing ${earlier.id} was ${outcomeOf(earlier)}, and is ${outcomeOf(final)}`];
    }
  }
  for (const { id, origin, abortReason } of transcriptsIn(stored)) {
    // One that the operator aborted gives up its place to the match that is played instead.
    if (origin === "tournament" && abortReason !== "ruling" && !listed.has(id))
      yield ["stray match", id, "No bracket lists it"];
  }
}
