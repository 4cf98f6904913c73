import { isDraw, playersOf } from "./pairing.ts";
import { inSeedOrder } from "./registration.ts";
import type { Entrant, Format, Pairing, Standing, Tournament } from "./tournament.ts";

interface Tally {
  entrant: Entrant;
  wins: number;
  losses: number;
  draws: number;
  points: number;
  /** The furthest stage of a bracket reached. */
  stage: number;
  meetings: { opponent: Tally; points: number }[];
}

/** Greater than the last lower round of any bracket. */
const FINAL_STAGE = 100;

/** The numbers that rank a player, most important first. Higher is better. */
const SORT_KEYS: Record<Format, (tally: Tally) => number[]> = {
  "single-elimination": (tally) => bracketSortKey(tally, 1),
  "double-elimination": (tally) => bracketSortKey(tally, 2),
  swiss: (tally) => [tally.points, buchholzOf(tally), tally.wins],
  "round-robin": (tally) => [tally.points, pointsAmongEquals(tally), tally.wins],
};

/** In rank order, with the disqualified last. Tied players share a rank, and are listed by seed. */
export function standingsOf(tournament: Tournament): Standing[] {
  const { format } = tournament.structure;
  const ranked = talliesOf(tournament)
    .map((tally) => ({
      tally,
      sortKey: [Number(tally.entrant.status !== "disqualified"), ...SORT_KEYS[format](tally)],
    }))
    .sort((one, another) => compare(another.sortKey, one.sortKey));

  let rank = 0;
  return ranked.map(({ tally, sortKey }, place) => {
    const above = ranked[place - 1];
    if (!above || compare(above.sortKey, sortKey) !== 0) rank = place + 1;
    const { entrant, wins, losses, draws, points } = tally;
    const buchholz = format === "swiss" ? buchholzOf(tally) : null;
    return { rank, playerId: entrant.playerId, wins, losses, draws, points, buchholz };
  });
}

function talliesOf({ structure, entrants, pairings }: Tournament): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const entrant of inSeedOrder(entrants, structure.seeding)) {
    tallies.set(entrant.playerId, { entrant, wins: 0, losses: 0, draws: 0, points: 0, stage: 0, meetings: [] });
  }

  for (const pairing of pairings) {
    const seated = playersOf(pairing).flatMap((player) => tallies.get(player) ?? []);
    const counts = pairing.status === "finished" && (pairing.decision !== "bye" || structure.format === "swiss");
    for (const tally of seated) {
      tally.stage = Math.max(tally.stage, stageOf(pairing));
      if (counts)
        count(
          tally,
          pairing,
          seated.find((each) => each !== tally),
        );
    }
  }
  return [...tallies.values()];
}

function count(tally: Tally, pairing: Pairing, opponent: Tally | undefined): void {
  const won = pairing.winner === tally.entrant.playerId;
  const result = won ? "wins" : isDraw(pairing) ? "draws" : "losses";
  const points = { wins: 1, draws: 0.5, losses: 0 }[result];
  tally[result] += 1;
  tally.points += points;
  if (opponent) tally.meetings.push({ opponent, points });
}

/** An upper round counts as the same stage as the lower round that its losers drop to. */
function stageOf({ side, round }: Pairing): number {
  if (side === "final") return FINAL_STAGE;
  return side === "upper" ? Math.max(1, 2 * (round - 1)) : round;
}

/** Players who can still win rank first. At the end, that is only the champion. */
function bracketSortKey({ entrant, wins, losses, stage }: Tally, lossesAllowed: number): number[] {
  return entrant.status === "in" && losses < lossesAllowed ? [1, -losses, wins] : [0, stage, 0];
}

function buchholzOf({ meetings }: Tally): number {
  return meetings.reduce((sum, { opponent }) => sum + opponent.points, 0);
}

function pointsAmongEquals(tally: Tally): number {
  return tally.meetings.reduce(
    (sum, { opponent, points }) => (opponent.points === tally.points ? sum + points : sum),
    0,
  );
}

function compare(one: number[], another: number[]): number {
  return one.map((value, i) => value - (another[i] ?? 0)).find((difference) => difference !== 0) ?? 0;
}
