export const LEVELS = ["novice", "nash", "reader", "boss"] as const;
export type Level = (typeof LEVELS)[number];

/** A bot's player id. No real player can have one like it. */
export function botId(level: Level): string {
  return `bot:${level}`;
}

export function levelOf(playerId: string | null): Level | undefined {
  return LEVELS.find((level) => botId(level) === playerId);
}
