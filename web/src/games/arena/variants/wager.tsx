import { useState } from "preact/hooks";
import type { Seat } from "tiltyard/client";
import { Prompt } from "../../../components/headings.tsx";
import { rivalOf, seatName, sidesOf } from "../../../match/seats.ts";
import { fromHundredths, seconds } from "../state.ts";
import type { Shown, StepProps, VariantScreens } from "./contract.ts";
import { roundText, useChoiceKeys } from "./parts.tsx";

function lastRound({ view, own: { round, bets, lastWinner } }: Shown<"wager">): string {
  if (round === 1) return "Deal more damage in the round to take both bets.";
  if (!lastWinner) return "The last round was a tie, so the bets were returned.";
  return `${seatName(view, lastWinner)} took the last round, and ${bets[rivalOf(lastWinner)]} chips.`;
}

function Bet(props: StepProps<"wager">) {
  const { view, settings, own, step, play } = props;
  const { betUnit } = settings;
  const purse = own.purses[sidesOf(view)[0]];
  const [chips, setChips] = useState(betUnit);
  useChoiceKeys((code) => {
    const move = /^Digit[1-9]$/.test(code) && step.legal?.[Number(code.at(-1)) - 1];
    if (move) play(move);
  });
  return (
    <div class="choosing stack tight">
      <Prompt>{`Bet on round ${own.round}`}</Prompt>
      <small>
        {lastRound(props)}{" "}
        <span class="by-keys">
          The keys 1 to 9 bet {betUnit} to {9 * betUnit} at once.
        </span>
      </small>
      <label>
        Chips, of your {purse}
        <input
          type="range"
          min={betUnit}
          max={purse}
          step={betUnit}
          value={chips}
          onInput={(event) => setChips(event.currentTarget.valueAsNumber)}
        />
      </label>
      <button type="button" class="primary" onClick={() => play(`bet/${chips}`)}>
        Bet {chips === purse && "all "}
        {chips}
      </button>
    </div>
  );
}

export const wager: VariantScreens<"wager", Seat> = {
  name: "Wager",
  explain: ({ roundTicks, seconds: toBet, purse, betUnit }) =>
    `You each start with ${purse} chips, and fight in rounds of ${seconds(roundTicks)}. Before each, you have ${toBet} s to make a secret bet, or you bet ${betUnit}. Whoever deals more damage in the round takes both bets, and a tie returns them. A knockout or an empty purse loses, and otherwise the larger purse wins. The chips exist only in this match.`,
  summary: roundText,
  side: ({ view, own: { purses, bets, dealt } }, seat) => (
    <span class="stake">
      <strong>{purses[seat]} chips</strong>{" "}
      {view.step?.live && `Bet ${bets[seat]}, dealt ${fromHundredths(dealt[seat])}`}
    </span>
  ),
  announce: (shown) => (shown.view.step?.name === "bet" ? lastRound(shown) : null),
  steps: { bet: Bet },
};
