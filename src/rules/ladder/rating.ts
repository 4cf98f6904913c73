import glicko2 from "glicko2-lite";

export interface Rating {
  rating: number;
  deviation: number;
  volatility: number;
}

/** A player's rating in one bracket. */
export interface PlayerRating extends Rating {
  played: number;
  /** When their latest match in it ended. */
  playedAt: number;
  /** How many more matches were played and then voided. */
  voided?: number;
}

/** An opponent as they were at pairing. */
export interface Opponent extends Rating {
  /** They had fewer matches than the ladder's `minOpponentMatches`. */
  isNewcomer?: true;
}

export const UNRATED: Rating = { rating: 1500, deviation: 350, volatility: 0.06 };

const TAU = 0.5;
/** Glickman's factor between the Glicko and Glicko-2 scales. */
const SCALE = 173.7178;
const WEEK_MS = 7 * 86_400_000;
const PROVISIONAL_ABOVE = 110;

export function isProvisional({ deviation }: Pick<Rating, "deviation">): boolean {
  return deviation > PROVISIONAL_ABOVE;
}

/** Raises the deviation by one idle period for each whole week, up to that of a new player. */
export function afterIdling(player: Rating, idleMs: number): Rating {
  const weeks = Math.max(0, Math.floor(idleMs / WEEK_MS));
  const deviation = Math.sqrt(player.deviation ** 2 + weeks * (player.volatility * SCALE) ** 2);
  return { ...player, deviation: Math.min(UNRATED.deviation, deviation) };
}

/** One Glicko-2 period. A score is 1 for a win, 0.5 for a draw and 0 for a loss. */
export function rate(player: Rating, games: { opponent: Omit<Rating, "volatility">; score: number }[]): Rating {
  const opponents = games.map(({ opponent, score }): [number, number, number] => [
    opponent.rating,
    opponent.deviation,
    score,
  ]);
  const { rating, rd, vol } = glicko2(player.rating, player.deviation, player.volatility, opponents, { tau: TAU });
  return { rating, deviation: rd, volatility: vol };
}

/** The rating that a player takes into a match at `now`. */
export function ratingAt(stored: PlayerRating | undefined, now: number): Rating {
  if (!stored) return UNRATED;
  const { rating, deviation, volatility, playedAt } = stored;
  return afterIdling({ rating, deviation, volatility }, now - playedAt);
}

/** A player's rating after one match. Nothing is gained from a newcomer, not even a lower deviation. */
export function afterMatch(
  stored: PlayerRating | undefined,
  opponent: Opponent,
  score: number,
  endedAt: number,
): PlayerRating {
  const before = ratingAt(stored, endedAt);
  const after = rate(before, [{ opponent, score }]);
  return {
    ...stored,
    ...(opponent.isNewcomer && after.rating >= before.rating ? before : after),
    played: (stored?.played ?? 0) + 1,
    playedAt: Math.max(stored?.playedAt ?? 0, endedAt),
  };
}

/** How many changes a rating has had. They are numbered from 1 to this. */
export function changesOf(stored: PlayerRating | undefined): number {
  return (stored?.played ?? 0) + (stored?.voided ?? 0);
}

/**
 * Takes back one match, which changed the rating from `from` to `to`. If nothing has changed since, that restores `from`.
 * Otherwise it takes back the match's points, and the precision (1 / deviation²) that the match added.
 */
export function afterVoid(current: PlayerRating, from: Rating, to: Omit<Rating, "volatility">): PlayerRating {
  const counts = { played: current.played - 1, voided: (current.voided ?? 0) + 1 };
  if (current.rating === to.rating && current.deviation === to.deviation) return { ...current, ...from, ...counts };
  const precision = current.deviation ** -2 - (to.deviation ** -2 - from.deviation ** -2);
  const deviation = Math.max(precision, UNRATED.deviation ** -2) ** -0.5;
  return { ...current, rating: current.rating - (to.rating - from.rating), deviation, ...counts };
}
