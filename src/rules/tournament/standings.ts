import { playersOf } from "./pairing.ts";
import { inSeedOrder } from "./seeding.ts";
import { scoreOf, type Tally, talliesOf } from "./tallies.ts";
import { fideBuchholz, leftEarly, plainBuchholz, pointsAmongEquals } from "./tiebreaks.ts";
import type { Entrant, Format, Pairing, Standing, Tournament } from "./tournament.ts";

interface Row extends Partial<Pick<Standing, "buchholz" | "group">> {
  tally: Tally;
  /** The numbers that rank the player, most important first. Higher is better. */
  sortKey: number[];
}

type RankedRow = Row & { rank: number };

/** Greater than the last lower round of any bracket. */
const FINAL_STAGE = 100;

const ROWS: Record<Format, (field: Entrant[], tournament: Tournament) => Row[]> = {
  "single-elimination": (field, { pairings }) => bracketRows(field, pairings, 1),
  "double-elimination": (field, { pairings }) => bracketRows(field, pairings, 2),
  swiss: swissRows,
  "round-robin": (field, { pairings, structure }) => roundRobinRows(field, pairings, structure.rulesVersion > 1),
  groups: groupsRows,
};

/** In rank order, with the disqualified last. Tied players share a rank, and are listed by seed. */
export function standingsOf(tournament: Tournament): Standing[] {
  const rows = ROWS[tournament.structure.format](fieldOf(tournament), tournament);
  return ranked(rows).map(({ rank, tally, buchholz = null, group }) => ({
    rank,
    playerId: tally.entrant.playerId,
    ...scoreOf(tally),
    buchholz,
    ...(group && { group }),
  }));
}

/** Each group's players in rank order, from the group's own pairings. */
export function groupTablesOf(tournament: Tournament): RankedRow[][] {
  const field = fieldOf(tournament);
  const groups: Pairing[][] = [];
  for (const pairing of tournament.pairings) {
    if (pairing.group === undefined) continue;
    groups[pairing.group - 1] ??= [];
    groups[pairing.group - 1]?.push(pairing);
  }
  return groups.map((pairings) => {
    const players = new Set(pairings.flatMap(playersOf));
    const members = field.filter(({ playerId }) => players.has(playerId));
    return ranked(roundRobinRows(members, pairings, true));
  });
}

function fieldOf({ entrants, structure }: Tournament): Entrant[] {
  return inSeedOrder(entrants, structure.seeding).filter(({ status }) => status !== "waiting");
}

function swissRows(field: Entrant[], { pairings, structure }: Tournament): Row[] {
  const rounds = pairings.at(-1)?.round ?? 0;
  return talliesOf(field, pairings, { byesCount: true }).map((tally) => {
    const buchholz = structure.rulesVersion > 1 ? fideBuchholz(tally, rounds) : plainBuchholz(tally);
    return { tally, buchholz, sortKey: [tally.points, buchholz, tally.wins] };
  });
}

/** With `omitEarlyLeavers`, their pairings count for neither player, and they rank below everyone who stayed. */
function roundRobinRows(field: Entrant[], pairings: Pairing[], omitEarlyLeavers: boolean): Row[] {
  const leavers = omitEarlyLeavers ? talliesOf(field, pairings).filter(leftEarly) : [];
  const omitted = new Set(leavers.map(({ entrant }) => entrant.playerId));
  const counted = pairings.filter((pairing) => !playersOf(pairing).some((player) => omitted.has(player)));
  return talliesOf(field, counted).map((tally) => ({
    tally,
    sortKey: [Number(!omitted.has(tally.entrant.playerId)), tally.points, pointsAmongEquals(tally), tally.wins],
  }));
}

/** Players who can still win rank first. At the end, that is only the champion. */
function bracketRows(field: Entrant[], pairings: Pairing[], lossesAllowed: number): Row[] {
  return talliesOf(field, pairings).map((tally) => {
    const { entrant, wins, losses } = tally;
    if (entrant.status === "in" && losses < lossesAllowed) return { tally, sortKey: [1, -losses, wins] };
    const isThird = tally.pairings.some(({ side, winner }) => side === "third-place" && winner === entrant.playerId);
    return { tally, sortKey: [0, Math.max(0, ...tally.pairings.map(stageOf)), Number(isThird)] };
  });
}

/** An upper round counts as the same stage as the lower round that its losers drop to. */
function stageOf({ side, round }: Pairing): number {
  if (side === "final") return FINAL_STAGE;
  return side === "upper" ? Math.max(1, 2 * (round - 1)) : round;
}

/** Those in the playoffs rank as in a bracket. The rest follow by their rank in their group, and then by points. */
function groupsRows(field: Entrant[], tournament: Tournament): Row[] {
  const playoffs = tournament.pairings.filter(({ side }) => side !== "group");
  const inGroups = new Map(
    groupTablesOf(tournament).flatMap((table, index) =>
      table.map(({ tally, rank }) => [tally.entrant, { number: index + 1, rank, ...scoreOf(tally) }] as const),
    ),
  );
  return bracketRows(field, playoffs, 1).map(({ tally, sortKey }) => {
    const group = inGroups.get(tally.entrant);
    if (!group) return { tally, sortKey: [] };
    const total = { ...tally };
    for (const part of ["wins", "losses", "draws", "points"] as const) total[part] += group[part];
    const qualified = tally.pairings.length > 0;
    return { tally: total, group, sortKey: qualified ? [1, ...sortKey] : [0, -group.rank, group.points] };
  });
}

function ranked(rows: Row[]): RankedRow[] {
  const sorted = rows
    .map((row) => ({ ...row, sortKey: [Number(row.tally.entrant.status !== "disqualified"), ...row.sortKey] }))
    .sort((one, another) => compare(another.sortKey, one.sortKey));
  let rank = 0;
  return sorted.map((row, place) => {
    const above = sorted[place - 1];
    if (!above || compare(above.sortKey, row.sortKey) !== 0) rank = place + 1;
    return { ...row, rank };
  });
}

function compare(one: number[], another: number[]): number {
  return one.map((value, i) => value - (another[i] ?? 0)).find((difference) => difference !== 0) ?? 0;
}
