// Loaded on demand, because it imports the signature library.
import type { Transcript } from "tiltyard/client";
import { commitmentOf, isSigned, loadoutCommitmentOf } from "tiltyard/rules";
import type { Match } from "../api-types.ts";
import { sidesOf } from "../match/seats.ts";
import { checkSigner, failVerification, transcriptOf } from "./verify-source.ts";

/** The checks on a transcript that need no rules: its signature, and its commitments to moves and loadouts. */
export async function verifyWithoutRules(match: Match): Promise<Transcript> {
  const transcript = await transcriptOf(match);
  await checkSigner(transcript);
  if (!isSigned(transcript)) failVerification("The signature does not match the contents.");
  const { id, seats, steps } = transcript;
  for (const seat of sidesOf(match.view)) {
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
