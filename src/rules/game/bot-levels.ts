export const LEVELS = ["novice", "nash", "reader", "boss"] as const;
export type Level = (typeof LEVELS)[number];

/** A bot sits under an id that no player can have. */
export function botId(level: Level): string {
  return `bot:${level}`;
}

export function levelOf(playerId: string | null): Level | undefined {
  return LEVELS.find((level) => botId(level) === playerId);
}
