import type { Meeting, RoundMatcher } from "./swiss-matching.ts";
import { findRounds, isSafeFor, type Opponents } from "./swiss-schedule.ts";

/** How many of the best rounds are tried before those of a schedule that is known to work. */
const MAX_CANDIDATES = 12;

/**
 * The best round after which the later rounds need no rematch or second bye either. `roundsLeft` includes this round. If
 * departures have made that impossible, it keeps as many rounds free of them as it can.
 *
 * The schedule that approves a round is found again at the next one, since the search is deterministic and does not
 * depend on rank. So while the field stays the same, there is always a safe round to fall back on.
 */
export function pairWithLookahead(matcher: RoundMatcher, earlier: Meeting[], roundsLeft: number): Meeting[] {
  const players: (string | null)[] = matcher.field.map(({ playerId }) => playerId).sort();
  if (players.length % 2 === 1) players.push(null);
  const opponents = opponentsLeft(players, earlier);
  if (isSafeFor(opponents, roundsLeft)) return matcher.best();

  for (let count = Math.min(roundsLeft, ...opponents.map(({ length }) => length)); count > 1; count--) {
    const schedule = findRounds(opponents, count)?.map((round) => matcher.inOrder(meetingsOf(players, round)));
    if (!schedule) continue;
    const isSafe = (round: Meeting[]) => findRounds(opponentsLeft(players, [...earlier, ...round]), count - 1) !== null;
    for (const round of bestRounds(matcher)) if (isSafe(round)) return round;
    schedule.sort((one, another) => matcher.costOf(one) - matcher.costOf(another));
    return schedule.find(isSafe) ?? schedule[0] ?? [];
  }
  return matcher.best();
}

/** Rounds without a repeat, best first. The next best always lacks some meeting of a round that was already given. */
function* bestRounds(matcher: RoundMatcher): Generator<Meeting[]> {
  const candidates: { round: Meeting[]; cost: number; without: Meeting[] }[] = [];
  const seen = new Set<string>();
  function consider(without: Meeting[]): void {
    const round = matcher.best(without);
    const key = JSON.stringify(round);
    if (seen.has(key) || matcher.hasRepeat(round)) return;
    seen.add(key);
    candidates.push({ round, cost: matcher.costOf(round), without });
  }

  consider([]);
  for (let given = 0; given < MAX_CANDIDATES; given++) {
    const next = candidates.sort((one, another) => one.cost - another.cost).shift();
    if (!next) return;
    yield next.round;
    for (const meeting of next.round.toReversed()) consider([...next.without, meeting]);
  }
}

function opponentsLeft(players: (string | null)[], earlier: Meeting[]): Opponents {
  const met = new Map(players.map((player) => [player, new Set([player])]));
  for (const { a, b } of earlier) {
    met.get(a)?.add(b);
    met.get(b)?.add(a);
  }
  return players.map((player) => players.flatMap((each, index) => (met.get(player)?.has(each) ? [] : index)));
}

function meetingsOf(players: (string | null)[], round: number[]): Meeting[] {
  return round.flatMap((opponent, player) =>
    player < opponent ? { a: players[player] ?? null, b: players[opponent] ?? null } : [],
  );
}
