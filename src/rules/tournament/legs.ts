// Starts, stops and records legs. A leg is one match of a pairing.
import { other, SEATS, type Seat } from "../game/seats.ts";
import { isKnockout, legInPlay, playersOf } from "./pairing.ts";
import { seriesOutcome } from "./series.ts";
import type { LegReport, Pairing } from "./tournament.ts";
import { entrantOf, pairingAt, setEntrantStatus, updatePairing, type WorkingCopy } from "./working-copy.ts";

/**
 * For an unfinished pairing whose turn has come: starts its next leg, or finishes it if there is no match to play.
 * `emptySeat` is the decision to record if a player is missing.
 */
export function startOrSettle(copy: WorkingCopy, index: number, emptySeat: "bye" | "walkover" = "bye"): void {
  const pairing = pairingAt(copy, index);
  if (legInPlay(pairing)) return;

  const { id, a, b } = pairing;
  const present = playersOf(pairing).filter((player) => !copy.inactive.has(player));
  if (a === null || b === null) {
    updatePairing(copy, index, { a: a ?? b, b: null });
    finishPairing(copy, index, present[0] ?? null, emptySeat);
  } else if (present.length < 2) {
    finishPairing(copy, index, present[0] ?? null, "walkover");
  } else if (copy.status === "running") {
    copy.legsMade += 1;
    const legKey = `leg-${copy.legsMade}`;
    const playing = updatePairing(copy, index, {
      status: "playing",
      legs: [...pairing.legs, { key: legKey, report: null }],
    });
    if (pairing.status === "waiting") copy.effects.push({ type: "pairing.ready", pairing: playing });
    copy.effects.push({ type: "make", legKey, pairingId: id, a, b });
  }
}

export function finishPairing(
  copy: WorkingCopy,
  index: number,
  winner: string | null,
  decision: Pairing["decision"],
): void {
  const pairing = updatePairing(copy, index, { status: "finished", winner, decision });
  if (playersOf(pairing).length > 0) copy.effects.push({ type: "pairing.finished", pairing });
}

/** Records how the leg in play ended, and finishes the pairing if that decides it. */
export function recordReport(copy: WorkingCopy, index: number, report: LegReport): void {
  const pairing = closeLeg(copy, index, report);
  if (report.kind === "forfeit") {
    recordForfeit(copy, index, report.absent);
    return;
  }

  const outcome = seriesOutcome(pairing, copy.structure);
  if (outcome === "undecided") return;
  if (outcome !== "level") finishPairing(copy, index, pairing[outcome], "played");
  else if (isKnockout(copy.structure.format, pairing))
    finishPairing(copy, index, higherSeed(copy, pairing), "higher-seed");
  else finishPairing(copy, index, null, "played");
}

function recordForfeit(copy: WorkingCopy, index: number, absent: Seat[]): void {
  const pairing = pairingAt(copy, index);
  const [first, second] = SEATS.filter((seat) => absent.includes(seat));
  if (second) {
    for (const player of playersOf(pairing)) setEntrantStatus(copy, player, "absent");
    finishPairing(copy, index, null, "double-forfeit");
  } else if (first) {
    finishPairing(copy, index, pairing[other(first)], "forfeit");
  }
}

/** Stops the leg in play, if any. It is marked void, so that its report changes nothing if it arrives later. */
export function stopLeg(copy: WorkingCopy, index: number, winner: string | null, { undone = false } = {}): void {
  const pairing = pairingAt(copy, index);
  const leg = legInPlay(pairing);
  if (!leg) return;
  const seat = SEATS.find((each) => pairing[each] === winner) ?? null;
  closeLeg(copy, index, { kind: "void", ...(seat && { awarded: true }) });
  copy.effects.push({ type: "stop", legKey: leg.key, winner: seat, undone });
}

function closeLeg(copy: WorkingCopy, index: number, report: LegReport): Pairing {
  const legs = pairingAt(copy, index).legs.map((leg) => (leg.report ? leg : { ...leg, report }));
  return updatePairing(copy, index, { legs });
}

function higherSeed(copy: WorkingCopy, { a, b }: Pairing): string | null {
  const seedOf = (player: string | null) => entrantOf(copy, player)?.seed ?? Infinity;
  return seedOf(a) < seedOf(b) ? a : b;
}
