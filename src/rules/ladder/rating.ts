import glicko2 from "glicko2-lite";

export interface Rating {
  rating: number;
  deviation: number;
  volatility: number;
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
