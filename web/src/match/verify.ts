// Fetched only for a replay: it brings the referee, the games and their schemas.
import type { Match, MatchView } from "tiltyard/client";
import { verifyTranscript, viewOf } from "tiltyard/rules";
import { client } from "../shell/client.ts";

export interface Verified {
  /** The match at its start, and after each step, with nothing hidden. */
  frames: [MatchView, ...MatchView[]];
  keyId: string;
  builtInRuleset: boolean;
}

function refuse(fault: string): never {
  throw new Error(`This match's record fails verification, so it is not shown. ${fault}`);
}

export async function verify(match: Match): Promise<Verified> {
  const [record, keys] = await Promise.all([match.transcript(), client.signingKeys()]);
  const verification = verifyTranscript(record);
  if (!verification.ok) refuse(verification.fault);
  const { transcript, history, builtInRuleset } = verification;
  const { keyId, publicKey } = transcript.signature;
  if (transcript.id !== match.id) refuse("It is the record of another match.");
  if (!keys.items.some((key) => key.publicKey === publicKey))
    refuse("It was signed by a key that is not this server's.");

  const started = [...history()].filter(({ state }) => state !== null);
  const [first, ...rest] = started
    .filter((moment, at) => moment.ending || moment.closed.length !== started[at - 1]?.closed.length)
    .map((moment): MatchView => {
      const { status, step, reveals, result, abortReason } = viewOf(moment, null, 0);
      const state = moment.game.view(moment.state, null, true);
      const { bot } = match.view;
      const reads = bot?.reads.filter((read) => read.step <= moment.closed.length) ?? [];
      return {
        ...match.view,
        bot: bot && { ...bot, reads },
        status,
        step,
        reveals,
        result,
        abortReason,
        state,
      } as MatchView;
    });
  if (!first) throw new Error("This match ended before it began, so there is nothing to replay.");
  return { frames: [first, ...rest], keyId, builtInRuleset };
}
