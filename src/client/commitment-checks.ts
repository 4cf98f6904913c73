// Detects a server that changes a commitment, or shows a reveal that does not match one.
import type { MatchView } from "../api/matches.ts";
import type { AnySeat } from "../rules/game/seats.ts";
import {
  canonicalJson,
  commitmentOf,
  diceCommitmentOf,
  loadoutCommitmentOf,
  type Opening,
} from "../rules/referee/commitment.ts";
import type { TeamTranscript } from "../rules/referee/transcript.ts";
import { TiltyardError } from "./errors.ts";

// Not imported from the rules, because that module would add zod to every app that bundles the client.
const seatsIn = (seats: object) => Object.keys(seats) as AnySeat[];

/** The first commitment seen for each "STEP:SEAT" or "loadout:SEAT", and for "dice". Null if the seat did not commit in time. */
export type SeenCommitments = Record<string, string | null>;

function throwFoulPlay(what: string): never {
  throw new TiltyardError("foul_play", `The server is not playing fair: ${what}.`);
}

function record(seen: SeenCommitments, key: string, commitment: string | null): void {
  if (key in seen && seen[key] !== commitment)
    throwFoulPlay(`the commitment for ${key} is not the one it showed before`);
  seen[key] = commitment;
}

function checkReveal(
  seen: SeenCommitments,
  id: string,
  step: number,
  seat: AnySeat,
  opening: Opening,
  commitment: string,
): void {
  if (commitmentOf(id, step, seat, opening) !== commitment)
    throwFoulPlay(`seat ${seat}'s reveal in step ${step} does not match its commitment`);
  record(seen, `${step}:${seat}`, commitment);
}

/** `excused` has the seats that have left, whose last move may never be opened, and the steps that are still secret. */
function checkAllOpened(seen: SeenCommitments, closedSteps: number, openedKeys: string[], excused: string[]): void {
  for (const [key, commitment] of Object.entries(seen)) {
    if (key.split(":").some((part) => excused.includes(part))) continue;
    const hidden = commitment !== null && Number.parseInt(key, 10) <= closedSteps && !openedKeys.includes(key);
    if (hidden) throwFoulPlay(`the commitment for ${key} was never opened`);
  }
}

/** Records this player's own commitment once the server accepts it. With escrow, it may never appear in a view. */
export function recordOwnCommitment(seen: SeenCommitments, step: number, seat: AnySeat, commitment: string): void {
  record(seen, `${step}:${seat}`, commitment);
}

/** Records a view's commitments, and checks its reveals against all those recorded. */
export function checkView(
  seen: SeenCommitments,
  { id, seats, step, reveals, diceCommitment, secretSteps = [] }: MatchView,
): void {
  if (diceCommitment || "dice" in seen) record(seen, "dice", diceCommitment ?? null);
  const leavers = seatsIn(seats).filter((seat) => seats[seat]?.left);
  for (const seat of seatsIn(seats)) {
    const loadout = seats[seat]?.loadoutCommitment;
    if (loadout) record(seen, `loadout:${seat}`, loadout);
    if (leavers.includes(seat)) continue;
    const commitment = step?.commitments[seat];
    // Once this player is asked to reveal, the opponent may not commit, so a missing commitment is recorded too.
    if (step && (commitment || step.todo === "reveal")) record(seen, `${step.number}:${seat}`, commitment ?? null);
  }
  for (const reveal of reveals) checkReveal(seen, id, reveal.step, reveal.seat, reveal, reveal.commitment);
  if (step)
    checkAllOpened(
      seen,
      step.number - 1,
      reveals.map((reveal) => `${reveal.step}:${reveal.seat}`),
      [...leavers, ...secretSteps.map(String)],
    );
}

/** Checks that a transcript has the commitments that were seen during the match, and agrees with its latest view. */
export function checkTranscript(seen: SeenCommitments, transcript: TeamTranscript, view: MatchView): void {
  const { id, seats, steps, result, dice, teams, timeline } = transcript;
  if (id !== view.id) throwFoulPlay("the transcript is of another match");
  if (view.result && canonicalJson(view.result) !== canonicalJson(result))
    throwFoulPlay("the transcript's result is not the one it showed before");
  if (view.diceCommitment !== (dice && diceCommitmentOf(id, dice.secret)))
    throwFoulPlay("the secret of the dice does not match its commitment");
  const openedKeys: string[] = [];
  for (const seat of seatsIn(seats)) {
    const { loadoutCommitment = null, loadout, salt: loadoutSalt } = seats[seat] ?? {};
    record(seen, `loadout:${seat}`, loadoutCommitment);
    if (loadoutSalt && loadoutCommitmentOf(id, seat, loadout, loadoutSalt) !== loadoutCommitment)
      throwFoulPlay(`seat ${seat}'s loadout does not match its commitment`);
    for (const { number, moves } of steps) {
      const { move, salt, commitment } = moves[seat] ?? {};
      if (move === undefined || !salt || !commitment) continue;
      checkReveal(seen, id, number, seat, { move, salt }, commitment);
      openedKeys.push(`${number}:${seat}`);
    }
  }
  // The view shows how many steps had closed, in case the transcript leaves out the last ones.
  const closedSteps = Math.max(steps.length, (view.step?.number ?? 1) - 1, ...view.reveals.map(({ step }) => step));
  const leavers = (teams ? timeline : []).flatMap((entry) => {
    if (entry.type === "resign") return entry.seat;
    return entry.type === "clock" && (entry.call === "timeout" || entry.call === "no-show") ? entry.seats : [];
  });
  checkAllOpened(seen, closedSteps, openedKeys, leavers);
}
