import { keyOf } from "../recordings.ts";
import { statesOf } from "../replay.ts";
import { randomPlay } from "./player.ts";
import { profileOf } from "./profiles.ts";

/** The moves kept after a new situation, so that its consequences show. */
const AFTERMATH = 20;
/** For each ruleset, the most moves spent on rare situations, unless its profile says otherwise. */
const EXTRA_MOVES = 3000;
/** Ids and move texts are so many that every play would look new. */
const isWord = (value) => typeof value === "boolean" || (typeof value === "string" && /^[a-z-]{2,}$/.test(value));

/** Notes the situations in a view: for each object, which fields it has and which words occur together in it. */
function findSituations(note, value, path) {
  if (isWord(value)) note(`${path}=${value}`);
  if (typeof value !== "object" || value === null) return;
  if (Array.isArray(value)) {
    for (const item of value) findSituations(note, item, path);
    return;
  }
  const words = [];
  for (const [key, item] of Object.entries(value)) {
    if (isWord(item)) words.push(item);
    note(`${path}.${key}`);
    // What happens to one seat is nothing new at the other.
    findSituations(note, item, key.length === 1 ? path : `${path}.${key}`);
  }
  if (words.length <= 4) note(`${path}:${words}`);
}

/** Maps each situation in a play to the number of moves that it takes to get there. */
function situationsIn(game, rules, { loadouts, moves, draws }) {
  const found = new Map();
  let taken = 0;
  function* counted() {
    for (const move of moves) {
      taken++;
      yield move;
    }
  }
  const note = (situation) => found.has(situation) || found.set(situation, taken);
  for (const state of statesOf(game, rules, { loadouts, moves: counted(), draws })) {
    findSituations(note, [game.view(state, null, false), game.next(state)], "");
  }
  return found;
}

/**
 * Some whole random plays, and then the few among many more that add rare situations. Those are cut short soon after
 * their last new one, which keeps the tests quick.
 */
export function selectPlays(game, rules, builtIn) {
  const { plays, customPlays = plays, candidates: count, extraMoves = EXTRA_MOVES } = profileOf(game, rules);
  const whole = builtIn ? plays : customPlays;
  const candidates = Array.from({ length: count }, (_, i) => {
    const play = randomPlay(game, rules, `${keyOf(game)}|${rules.id}|${i}`);
    return { play, unseen: situationsIn(game, rules, play) };
  });
  const kept = [];
  const keep = ({ play, unseen }, length) => {
    kept.push({ ...play, moves: play.moves.slice(0, length) });
    for (const situation of [...unseen.keys()]) for (const each of candidates) each.unseen.delete(situation);
  };
  const lengthOf = ({ unseen }) => Math.max(0, ...unseen.values()) + AFTERMATH;
  const worth = (candidate) => candidate.unseen.size / lengthOf(candidate);
  for (const candidate of candidates.slice(0, whole)) keep(candidate);
  for (let left = extraMoves; left > 0; left -= kept.at(-1).moves.length) {
    const best = candidates.reduce((one, another) => (worth(another) > worth(one) ? another : one));
    if (best.unseen.size === 0) break;
    keep(best, lengthOf(best));
  }
  return kept;
}
