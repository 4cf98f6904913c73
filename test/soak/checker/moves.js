const fact = (step, seat, what, value = "") => `seat ${seat}'s ${what} in step ${step} ${value}`.trim();

function* factsInView({ seats, step, reveals }) {
  for (const [seat, place] of Object.entries(seats)) {
    if (place?.joined) yield `seat ${seat}'s join ${place.player.id} ${place.loadoutCommitment}`;
  }
  for (const [seat, hash] of Object.entries(step?.commitments ?? {})) yield fact(step.number, seat, "commitment", hash);
  for (const { step, seat, move, salt, commitment } of reveals) {
    yield fact(step, seat, "commitment", commitment);
    yield fact(step, seat, "move", `${move} ${salt}`);
  }
}

function* factsInTranscript({ seats, steps, timeline }) {
  for (const { type, seat, step, commitment, seq, move } of timeline) {
    if (type === "join") yield `seat ${seat}'s join ${seats[seat].player.id} ${seats[seat].loadoutCommitment}`;
    if (type === "commitment") yield fact(step, seat, "commitment", commitment);
    if (type === "input") yield fact(step, seat, "input", `${seq} ${move}`);
    if (type === "move") yield fact(step, seat, "reveal");
  }
  for (const { number, moves } of steps) {
    for (const [seat, { move, salt }] of Object.entries(moves)) yield fact(number, seat, "move", `${move} ${salt}`);
  }
}

function* factsInMove({ type, step, seat, commitment, move, salt, seq }, transcript) {
  if (type === "inputs") {
    if (transcript) yield fact(step, seat, "input", `${seq} ${move}`);
    return;
  }
  if (type === "commitment") yield fact(step, seat, "commitment", commitment);
  // Only a transcript shows a reveal in a step that never closed, and nothing shows its move.
  else if (transcript) yield fact(step, seat, "reveal");
  if (move && transcript?.steps.some(({ number }) => number === step))
    yield fact(step, seat, "move", `${move} ${salt}`);
}

/** Whatever was acknowledged to a player, or shown to one, is in the match's record. */
export function* checkMoves({ replies, stored }) {
  const promised = new Map(
    [...replies.views].map(([id, views]) => [id, views.flatMap((view) => [...factsInView(view)])]),
  );
  for (const move of replies.moves)
    promised.get(move.matchId).push(...factsInMove(move, stored.matches.get(move.matchId).transcript));
  for (const [id, facts] of promised) {
    const { transcript, view } = stored.matches.get(id);
    const kept = new Set(transcript ? factsInTranscript(transcript) : view ? factsInView(view) : []);
    for (const each of new Set(facts)) if (!kept.has(each)) yield ["lost move", id, `The record lacks ${each}`];
  }
}
