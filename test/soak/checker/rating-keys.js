/** Names one bracket in one season, as a player's export does. */
export const keyOf = ({ bracket, season = 1 }) => (season === 1 ? bracket : `${bracket}@${season}`);

export function scopeOf(key) {
  const [bracket, season = 1] = key.split("@");
  return { bracket, season: Number(season) };
}
