// Starts, stops and records legs. A leg is one match of a pairing.
import { other, SEATS, type Seat } from "../game/seats.ts";
import { type Draft, entrantOf, pairingAt, setEntrantStatus, updatePairing } from "./draft.ts";
import { isElimination, legInPlay, playersOf } from "./pairing.ts";
import { seriesOutcome } from "./series.ts";
import type { LegReport, Pairing } from "./tournament.ts";

/**
 * For an unfinished pairing whose turn has come: starts its next leg, or finishes it if there is no match to play.
 * `emptySeat` is the decision to record if a player is missing.
 */
export function startOrSettle(draft: Draft, index: number, emptySeat: "bye" | "walkover" = "bye"): void {
  const pairing = pairingAt(draft, index);
  if (legInPlay(pairing)) return;

  const { id, a, b } = pairing;
  const present = playersOf(pairing).filter((player) => !draft.inactive.has(player));
  if (a === null || b === null) {
    updatePairing(draft, index, { a: a ?? b, b: null });
    finishPairing(draft, index, present[0] ?? null, emptySeat);
  } else if (present.length < 2) {
    finishPairing(draft, index, present[0] ?? null, "walkover");
  } else if (draft.status === "running") {
    draft.legsMade += 1;
    const legKey = `leg-${draft.legsMade}`;
    const playing = updatePairing(draft, index, {
      status: "playing",
      legs: [...pairing.legs, { key: legKey, report: null }],
    });
    if (pairing.status === "waiting") draft.effects.push({ type: "pairing.ready", pairing: playing });
    draft.effects.push({ type: "make", legKey, pairingId: id, a, b });
  }
}

export function finishPairing(draft: Draft, index: number, winner: string | null, decision: Pairing["decision"]): void {
  const pairing = updatePairing(draft, index, { status: "finished", winner, decision });
  if (playersOf(pairing).length > 0) draft.effects.push({ type: "pairing.finished", pairing });
}

/** Records how the leg in play ended, and finishes the pairing if that decides it. */
export function recordReport(draft: Draft, index: number, report: LegReport): void {
  const pairing = closeLeg(draft, index, report);
  if (report.kind === "forfeit") {
    recordForfeit(draft, index, report.absent);
    return;
  }

  const outcome = seriesOutcome(pairing.legs, draft.structure);
  if (outcome === "undecided") return;
  if (outcome !== "level") finishPairing(draft, index, pairing[outcome], "played");
  else if (isElimination(draft.structure.format))
    finishPairing(draft, index, higherSeed(draft, pairing), "higher-seed");
  else finishPairing(draft, index, null, "played");
}

function recordForfeit(draft: Draft, index: number, absent: Seat[]): void {
  const pairing = pairingAt(draft, index);
  const [first, second] = SEATS.filter((seat) => absent.includes(seat));
  if (second) {
    for (const player of playersOf(pairing)) setEntrantStatus(draft, player, "absent");
    finishPairing(draft, index, null, "double-forfeit");
  } else if (first) {
    finishPairing(draft, index, pairing[other(first)], "forfeit");
  }
}

/** Stops the leg in play, if any. It is marked void, so that its report changes nothing if it arrives later. */
export function stopLeg(draft: Draft, index: number, winner: string | null, { undone = false } = {}): void {
  const pairing = pairingAt(draft, index);
  const leg = legInPlay(pairing);
  if (!leg) return;
  const seat = SEATS.find((each) => pairing[each] === winner) ?? null;
  closeLeg(draft, index, { kind: "void", ...(seat && { awarded: true }) });
  draft.effects.push({ type: "stop", legKey: leg.key, winner: seat, undone });
}

function closeLeg(draft: Draft, index: number, report: LegReport): Pairing {
  const legs = pairingAt(draft, index).legs.map((leg) => (leg.report ? leg : { ...leg, report }));
  return updatePairing(draft, index, { legs });
}

function higherSeed(draft: Draft, { a, b }: Pairing): string | null {
  const seedOf = (player: string | null) => entrantOf(draft, player)?.seed ?? Infinity;
  return seedOf(a) < seedOf(b) ? a : b;
}
