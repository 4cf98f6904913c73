import { analyseJoust } from "../../rules/games/joust/analysis/analyse.ts";
import type { Joust } from "../../rules/games/joust/flow.ts";
import { verifyTranscript } from "../../rules/verify-transcript.ts";
import { Failure, printable } from "../failure.ts";
import { readJson } from "../read-json.ts";
import { analysisText } from "./text.ts";

/** The limit of `--exact`, and of `tiltyard balance`. It keeps a hard custom ruleset from using all the memory. */
const EXACT_POSITIONS = 2_000_000;

function showProgress(share: number): void {
  const bar = `[${"#".repeat(Math.floor(share * 30)).padEnd(30, ".")}] ${Math.round(share * 100)}%`;
  process.stderr.write(share < 1 ? `${bar}\r` : `${" ".repeat(bar.length)}\r`);
}

/** A player is as likely to paste the address of the match's page or replay as the API's. */
function transcriptUrl(url: string): string {
  return url.replace(/(?:\/v1)?\/matches\/([^/?]+)(?:\/replay)?\/?$/, "/v1/matches/$1/transcript");
}

export async function analyse(source: string, { json, exact }: { json?: true; exact?: true }): Promise<void> {
  const isUrl = /^https?:\/\//i.test(source);
  const record = await readJson(isUrl ? transcriptUrl(source) : source, isUrl);
  const { game } = Object(record);
  if (typeof game === "string" && game !== "joust") {
    throw new Failure(`Only a joust can be analysed, and this is a match of ${JSON.stringify(game.slice(0, 200))}.`);
  }
  const verification = verifyTranscript(record);
  if (!verification.ok)
    throw new Failure(`Not analysed, because the transcript does not verify. ${verification.fault}`);
  const { transcript, history } = verification;
  const start = [...history()].find(({ state }) => state !== null)?.state as Joust | undefined;
  if (!start) throw new Failure("The match ended before it began, so there is nothing to analyse.");

  const analysis = analyseJoust(start, transcript.steps, {
    ...(exact && { maxPositions: EXACT_POSITIONS }),
    ...(process.stderr.isTTY && { onProgress: showProgress }),
  });
  console.log(
    json
      ? JSON.stringify({ match: transcript.id, ruleset: transcript.ruleset.id, ...analysis }, null, 2)
      : printable(analysisText(transcript, start, analysis, exact ?? false)),
  );
}
