// Searches for later rounds without a repeat. Players are numbered from 0, and there is an even number of them.

/** For each player, the players whom they may still meet. */
export type Opponents = number[][];
/** Each player's opponent. */
export type Round = number[];

const FREE = -1;
/** How long to search, in steps for each seat to fill. A schedule that exists is nearly always found in a tenth of it. */
const STEPS_PER_SEAT = 300;
/** One step in this many may undo two meetings to make one, which gets the search out of dead ends. */
const STEPS_PER_SETBACK = 20;

/**
 * Finds `count` rounds in which nobody meets twice, or gives up and returns null. The same arguments always give the same
 * answer.
 *
 * This is edge colouring, which is NP-hard, so it climbs hills as Dinitz and Stinson do: it gives a free player an
 * opponent, and undoes the meeting that is in the way.
 */
export function findRounds(opponents: Opponents, count: number): Round[] | null {
  const size = opponents.length;
  if (opponents.some(({ length }) => length < count)) return null;
  // A seat is `round * size + player`, and a meeting is `player * size + opponent`.
  const opponentAt = new Int16Array(count * size).fill(FREE);
  const roundOf = new Int16Array(size * size).fill(FREE);
  const freeSeats = [...opponentAt.keys()];

  function undo(round: number, player: number): void {
    const opponent = opponentAt[round * size + player] ?? FREE;
    if (opponent === FREE) return;
    opponentAt[round * size + player] = opponentAt[round * size + opponent] = FREE;
    roundOf[player * size + opponent] = roundOf[opponent * size + player] = FREE;
    freeSeats.push(round * size + player, round * size + opponent);
  }

  function meet(round: number, player: number, opponent: number): void {
    opponentAt[round * size + player] = opponent;
    opponentAt[round * size + opponent] = player;
    roundOf[player * size + opponent] = roundOf[opponent * size + player] = round;
    for (const each of [player, opponent]) freeSeats.splice(freeSeats.indexOf(round * size + each), 1);
  }

  // Park and Miller's generator. The games' dice hash each roll, which is too slow for this many.
  let state = 1;
  function pick(choices: number[]): number {
    state = (state * 48_271) % 2_147_483_647;
    return choices[state % choices.length] ?? FREE;
  }

  for (let step = 1; freeSeats.length > 0; step++) {
    if (step > STEPS_PER_SEAT * count * size) return null;
    const seat = pick(freeSeats);
    const [round, player] = [Math.floor(seat / size), seat % size];
    const opponent = pick(opponents[player] ?? []);
    const otherRound = roundOf[player * size + opponent] ?? FREE;
    const isSetback = otherRound !== FREE && opponentAt[round * size + opponent] !== FREE;
    if (isSetback && step % STEPS_PER_SETBACK !== 0) continue;
    if (otherRound !== FREE) undo(otherRound, player);
    undo(round, opponent);
    meet(round, player, opponent);
  }
  return Array.from({ length: count }, (_, round) => [...opponentAt.subarray(round * size, (round + 1) * size)]);
}

/**
 * Whether `count` rounds are possible however each is paired. By Dirac's theorem, a round exists while everyone may still
 * meet half of the field.
 */
export function isSafeFor(opponents: Opponents, count: number): boolean {
  return opponents.every(({ length }) => length - (count - 1) >= opponents.length / 2);
}
