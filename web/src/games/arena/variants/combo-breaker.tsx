import { keyOf } from "../skills.ts";
import type { Shown, VariantScreens } from "./contract.ts";

const isEarned = ({ view: { you }, own }: Shown<"comboBreaker">) => Boolean(you && own.ready[you]);

export const comboBreaker: VariantScreens<"comboBreaker"> = {
  name: "Combo Breaker",
  explain: ({ losses }) =>
    `An exchange is a clash, or a strike on a guard. Lose ${losses} in a row, and the Combo Breaker button lights up. Tap it, or press ${keyOf("combo-breaker")}, even while you are stunned or down: you are freed, and your opponent is knocked down and stunned. Each losing streak earns one.`,
  summary: () => "Combo Breaker",
  side: ({ own: { needed, losses, ready } }, seat) =>
    ready[seat] ? <span class="tag good">Earned</span> : `Lost ${losses[seat]} of ${needed}`,
  announce: (shown) => (isEarned(shown) ? "You have a Combo Breaker." : null),
  input: { id: "combo-breaker", isReady: (shown, { health }) => health > 0 && isEarned(shown) },
  notices: {
    "combo-breaker": {
      flash: "Combo Breaker",
      describe: ({ who, other }) => `${who} broke the combo, and knocked ${other} down.`,
    },
  },
};
