import { z } from "zod";
import type { GameEvent } from "../../game/index.ts";
import { seatSchema } from "../../game/index.ts";
import { actionSchema, type TacticsView } from "./view-schema.ts";

export const turnEnded: GameEvent<TacticsView> = {
  summary: "A side's turn in tactics ended. This includes the turn that wins the match.",
  schema: z.object({ turn: z.int(), seat: seatSchema, actions: z.array(actionSchema) }),
  between(before, after) {
    const lastReported = before.actions.at(-1)?.number ?? 0;
    // The seats take turns, so an action ends a turn if the next one to act is the other seat.
    const closing = after.actions.filter(
      ({ number, seat }, index) => number > lastReported && seat !== (after.actions[index + 1]?.seat ?? after.active),
    );
    return closing.map(({ turn, seat }) => ({
      turn,
      seat,
      actions: after.actions.filter((each) => each.turn === turn && each.seat === seat),
    }));
  },
};
