// `npm run record:games`: records whatever in GAMES has no recording yet, and leaves the rest alone.
import { GAMES, verifyTranscript } from "../../../../src/rules/index.ts";
import { digestOfPlay, digestsOfHistory } from "../digest.ts";
import { addRecording, keyOf, recordingNames, rulesetRecording } from "../recordings.ts";
import { statesOf } from "../replay.ts";
import { Host } from "./host.ts";
import { randomPlay } from "./player.ts";
import { profileOf } from "./profiles.ts";
import { GROUPS } from "./scripts.ts";
import { selectPlays } from "./selection.ts";

/** How many plays are searched for a kind of step before the game is taken not to have it. */
const SEARCHED = 100;

function verified(game, name, host) {
  const transcript = host.transcript();
  const verification = verifyTranscript(transcript);
  if (!verification.ok) throw new Error(`${keyOf(game)}, ${name}: ${verification.fault}`);
  return { name, transcript, digests: digestsOfHistory(game, verification.history()) };
}

function refused(game, name, host) {
  const transcript = host.transcript();
  if (verifyTranscript(transcript).ok) throw new Error(`${keyOf(game)}, ${name}: it should be refused`);
  return { name, transcript };
}

/** Transcripts are large, so only the shortest play that ends for each reason gets one. */
function shortestByReason(game, rules, plays) {
  const longestFirst = plays.toSorted((one, another) => another.moves.length - one.moves.length);
  const reasonOf = (play) => game.next([...statesOf(game, rules, play)].at(-1)).reason;
  return new Map(longestFirst.map((play) => [reasonOf(play), play]).filter(([reason]) => reason));
}

function recordRuleset(game, rules, builtIn) {
  const plays = selectPlays(game, rules, builtIn);
  const { transcripts: most } = profileOf(game, rules);
  const endings = [...shortestByReason(game, rules, plays)];
  const kept = most
    ? endings.sort(([, one], [, another]) => one.moves.length - another.moves.length).slice(0, most)
    : endings;
  const transcripts = kept.map(([reason, play]) =>
    verified(game, `ended by ${reason}`, new Host(game, rules, play).arriveAll().playUntil()),
  );
  const digested = plays.map((play) => ({ ...play, digest: digestOfPlay(game, rules, play) }));
  return { rules, builtIn, plays: digested, transcripts };
}

/** A play under the default ruleset, with the number of its first step that is as wanted. Null if none is found. */
function playReaching(game, wanted) {
  const [{ rules }] = game.rulesets;
  for (let seed = 0; seed < SEARCHED; seed++) {
    const play = randomPlay(game, rules, seed);
    const index = [...statesOf(game, rules, play)].findIndex((state) => wanted(game.next(state)));
    if (index >= 0) return { play, number: index + 1 };
  }
  return null;
}

function recordGroup(game, group) {
  const host = (terms, wanted) => {
    const { play, number } = playReaching(game, wanted ?? (() => true));
    const table = new Host(game, game.rulesets[0].rules, play, terms);
    return wanted ? table.arrive("a", "b").playUntil((step) => step.number === number) : table;
  };
  const run = (scripts, record) =>
    scripts.map(([name, outcome, steps]) => {
      const table = steps(host);
      const found = table.outcome?.reason ?? table.outcome;
      if (found !== outcome) throw new Error(`${keyOf(game)}, ${name}: it ended by ${found}, not ${outcome}`);
      return record(game, name, table);
    });
  return { transcripts: run(group.scripts, verified), refused: run(group.refused ?? [], refused) };
}

const existing = recordingNames();
let added = 0;

function addUnlessRecorded(name, record) {
  const recording = existing.includes(name) ? null : record();
  if (!recording) return;
  addRecording(name, recording);
  added++;
  console.log(`Recorded ${name}: ${recording.transcripts.length} transcripts, ${recording.plays?.length ?? 0} plays`);
}

for (const game of GAMES) {
  for (const { rules } of game.rulesets) {
    addUnlessRecorded(rulesetRecording(game, rules), () => recordRuleset(game, rules, true));
  }
  addUnlessRecorded(`${keyOf(game)}/custom`, () => {
    const rules = profileOf(game).custom?.(game.rulesets[0].rules);
    return rules && recordRuleset(game, game.rulesetSchema.parse({ ...rules, id: `custom-${game.id}` }), false);
  });
  for (const [name, group] of Object.entries(GROUPS)) {
    addUnlessRecorded(`${keyOf(game)}/${name}`, () => playReaching(game, group.needs) && recordGroup(game, group));
  }
}
if (added === 0) console.log("Everything is recorded already.");
