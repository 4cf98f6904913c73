import { z } from "zod";
import type { GameEvent } from "../../game/index.ts";
import { type JoustView, passSchema, roundSchema } from "./view-schema.ts";

export const passResolved: GameEvent<JoustView> = {
  summary: "A pass was ridden. It is told as a spectator saw it then.",
  schema: z.object({ pass: passSchema }),
  between: (before, after) => after.passes.slice(before.passes.length).map((pass) => ({ pass })),
};

export const roundResolved: GameEvent<JoustView> = {
  summary: "A melee round was fought.",
  schema: z.object({ round: roundSchema }),
  between: (before, after) => after.rounds.slice(before.rounds.length).map((round) => ({ round })),
};
