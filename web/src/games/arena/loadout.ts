import type { ArenaLoadout } from "tiltyard/rules";

export function describeLoadout({ strength, dexterity, focus }: ArenaLoadout): string {
  return `Strength ${strength}, dexterity ${dexterity}, focus ${focus}`;
}
