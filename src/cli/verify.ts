import type { SigningKey } from "../rules/referee/signature.ts";
import type { Transcript } from "../rules/referee/transcript.ts";
import { verifyTranscript } from "../rules/verify-transcript.ts";
import { Failure, printable } from "./failure.ts";
import { findProject } from "./project/find.ts";
import { knownGames, UNKNOWN_GAME_HINT } from "./project/games.ts";
import { readJson } from "./read-json.ts";

function outcomeOf({ result, abortReason }: Transcript): string {
  if (!result) return `aborted (${abortReason})`;
  const { winner, winners = winner ? [winner] : [], reason } = result;
  const seats = `${winners.length > 1 ? "seats" : "seat"} ${winners.join(" and ")}`;
  return `${winner ? `${seats} won` : "drawn"} (${reason})`;
}

/** Anyone can sign a transcript, so this checks the signing key against the one given, or the server's list. */
async function whoseKey({ signature }: Transcript, url: string | null, pinned?: string): Promise<string> {
  const { keyId, publicKey } = signature;
  if (pinned) {
    if (pinned.toLowerCase() === publicKey) return "the key that you gave";
    throw new Failure(`Not verified. It is signed by key ${keyId}, which is not the key that you gave.`);
  }
  if (!url) return "not checked offline: compare it with the server's /v1/signing-keys, or pass --key";
  const { origin } = new URL(url);
  const { items } = (await readJson(`${origin}/v1/signing-keys`, true)) as { items?: SigningKey[] };
  if (Array.isArray(items) && items.some((key) => key?.publicKey === publicKey)) return origin;
  throw new Failure(`Not verified. It is signed by key ${keyId}, which ${origin} does not publish.`);
}

export async function verify(source: string, { key }: { key?: string }): Promise<void> {
  const url = /^https?:\/\//i.test(source) ? source.replace(/(\/v1\/matches\/[^/?]+)\/?$/, "$1/transcript") : null;
  const games = await knownGames(findProject());
  const json = await readJson(url ?? source, url !== null);
  const verification = verifyTranscript(json, games);
  if (!verification.ok) {
    const { game } = Object(json);
    const isUnknown = typeof game === "string" && !games.some(({ id }) => id === game);
    throw new Failure(`Not verified. ${verification.fault}${isUnknown ? ` ${UNKNOWN_GAME_HINT}` : ""}`);
  }
  const { transcript, builtInRuleset } = verification;
  const { id, game, ruleset, steps, dice, signature } = transcript;
  const owner = await whoseKey(transcript, url, key);
  console.log(
    printable(`Verified match ${id}
  Game        ${game}, ${ruleset.id} (${builtInRuleset ? "equal to the built-in ruleset" : "a custom ruleset"})
  Replay      ${steps.length} steps; every commitment, loadout and clock holds${dice ? `, as do ${dice.draws.length} draws of the dice` : ""}
  Result      ${outcomeOf(transcript)}
  Signed by   key ${signature.keyId} (${signature.publicKey})
  Whose key   ${owner}`),
  );
}
