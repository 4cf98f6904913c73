import { z } from "zod";
import type { GameEvent } from "../../game/index.ts";
import { type JoustView, passSchema, roundSchema } from "./view-schema.ts";

export const passResolved: GameEvent<JoustView> = {
  summary: "A pass was completed. The data is what a spectator could see at that time.",
  schema: z.object({ pass: passSchema }),
  between: (before, after) => after.passes.slice(before.passes.length).map((pass) => ({ pass })),
};

export const roundResolved: GameEvent<JoustView> = {
  summary: "A melee round was fought.",
  schema: z.object({ round: roundSchema }),
  between: (before, after) => after.rounds.slice(before.rounds.length).map((round) => ({ round })),
};
