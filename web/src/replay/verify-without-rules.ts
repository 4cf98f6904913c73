// Loaded on demand, because it imports the signature library.
import type { TeamTranscript } from "tiltyard/client";
import { commitmentOf, diceCommitmentOf, isSigned, loadoutCommitmentOf } from "tiltyard/rules";
import type { Match } from "../api-types.ts";
import { seatsOf } from "../match/seats.ts";
import { checkSigner, failVerification, transcriptOf } from "./verify-source.ts";

/** The checks on a transcript that need no rules: its signature, and its commitments to moves, loadouts and dice. */
export async function verifyWithoutRules(match: Match): Promise<TeamTranscript> {
  const transcript: TeamTranscript = await transcriptOf(match);
  await checkSigner(transcript);
  if (!isSigned(transcript)) failVerification("The signature does not match the contents.");
  const { id, seats, steps, dice } = transcript;
  if (dice && diceCommitmentOf(id, dice.secret) !== dice.commitment) {
    failVerification("The secret of the dice does not match its commitment.");
  }
  for (const seat of seatsOf(match.view)) {
    const { loadout, salt = "", loadoutCommitment } = seats[seat] ?? {};
    if (loadoutCommitmentOf(id, seat, loadout, salt) !== loadoutCommitment) {
      failVerification(`Seat ${seat}'s loadout does not match its commitment.`);
    }
    for (const { number, sealed, moves } of steps) {
      const record = moves[seat];
      if (!sealed || !record || record.silent) continue;
      if (commitmentOf(id, number, seat, { move: record.move, salt: record.salt ?? "" }) !== record.commitment) {
        failVerification(`Seat ${seat}'s move in step ${number} does not match its commitment.`);
      }
    }
  }
  return transcript;
}
