import { describe, expect, test } from "vitest";
import { GAMES, verifyTranscript } from "../../../src/rules/index.ts";
import { digestOfPlay, digestsOfHistory } from "./digest.ts";
import { keyOf, readRecording, recordingNames, rulesetRecording } from "./recordings.ts";

const RECORD = "run `npm run record:games`";
const NEW_VERSION = `Give the changed game a new \`version\`, keep the old one listed in GAMES, and ${RECORD}.`;
const GAME_CHANGED = `Stored matches would replay differently. ${NEW_VERSION}`;
const VERDICT_CHANGED = `If the referee or its clock changed, undo that: it judges old matches too. Otherwise: ${NEW_VERSION}`;
const NEW_RULESET = `A built-in ruleset never changes or goes. Restore it, give the new numbers a new id, and ${RECORD}.`;

/** A changed game may throw on an old move, and the developer needs the same advice then. */
function digestOrError(game, rules, play) {
  try {
    return digestOfPlay(game, rules, play);
  } catch (error) {
    return error;
  }
}

const named = (cases = []) => cases.map((each) => [each.name, each]);
const names = recordingNames();

test("every version of every game has recordings of each built-in ruleset, and of its endings", () => {
  const wanted = GAMES.flatMap((game) => [
    ...game.rulesets.map(({ rules }) => rulesetRecording(game, rules)),
    `${keyOf(game)}/endings`,
  ]);
  const missing = wanted.filter((name) => !names.includes(name));
  expect(missing, `To pin what is new, ${RECORD} and commit the files.`).toEqual([]);
});

describe.each(names)("%s", (name) => {
  const { rules, builtIn, plays, transcripts, refused } = readRecording(name);
  const game = GAMES.find((each) => name.startsWith(`${keyOf(each)}/`));

  test("its version of the game is still listed", () => {
    expect(game, `Stored matches need this version. ${NEW_VERSION}`).toBeDefined();
  });
  if (!game) return;

  if (builtIn) {
    test("the ruleset is unchanged", () => {
      const listed = game.rulesets.find((each) => each.rules.id === rules.id);
      expect(listed?.rules, NEW_RULESET).toEqual(rules);
    });
  }

  if (plays) {
    test("every loadout is still allowed", () => {
      for (const loadout of plays.flatMap(({ loadouts }) => Object.values(loadouts))) {
        expect(game.loadoutSchema.safeParse(loadout).data, GAME_CHANGED).toEqual(loadout);
      }
    });

    test("every play shows each viewer what it did", () => {
      for (const [index, play] of plays.entries()) {
        expect(digestOrError(game, rules, play), `plays[${index}] differs. ${GAME_CHANGED}`).toBe(play.digest);
      }
    });
  }

  test.for(named(transcripts))("%s: it verifies, and shows each viewer what it did", ([, { transcript, digests }]) => {
    const verification = verifyTranscript(transcript);
    expect(verification.fault, `A released transcript no longer verifies. ${VERDICT_CHANGED}`).toBeUndefined();
    const index = digestsOfHistory(game, verification.history()).findIndex((digest, i) => digest !== digests[i]);
    const moment = JSON.stringify(transcript.timeline[index]);
    expect(index, `It first differs after ${moment}. ${VERDICT_CHANGED}`).toBe(-1);
  });

  test.for(named(refused))("%s: it is refused", ([, { transcript }]) => {
    const message = `The release refuses this transcript, so its verifier would refuse new ones. ${VERDICT_CHANGED}`;
    expect(verifyTranscript(transcript).ok, message).toBe(false);
  });
});
