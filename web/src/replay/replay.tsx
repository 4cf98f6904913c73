import type { VNode } from "preact";
import type { RulesetGuide } from "../api-types.ts";
import { Title } from "../components/headings.tsx";
import type { DedicatedScreens } from "../games/contract.ts";
import { MatchLayout } from "../match/layout.tsx";
import { resultText } from "../match/result-text.ts";
import { matchTitle } from "../match/seats.ts";
import { useDelayedView } from "../match/use-delayed-view.ts";
import { AnalysisOffer } from "./analysis-offer.tsx";
import { useRealTimeControls, useStepControls } from "./replay-controls.tsx";
import { ReplayLinks } from "./replay-links.tsx";
import type { VerifiedReplay } from "./verify-with-rules.ts";

interface Props extends VerifiedReplay {
  guide: RulesetGuide;
  game: DedicatedScreens;
}

export function Replay({ frames, keyId, builtInRuleset, draws, record, guide, game }: Props): VNode {
  // A replay's frames never change, so it calls the same hook every time.
  const usePosition = frames.some(({ view }) => view.step?.live) ? useRealTimeControls : useStepControls;
  const { latest, closed, tick, controls, stepping } = usePosition(frames);
  const view = useDelayedView(latest, game);
  return (
    <MatchLayout game={game} view={view} latest={latest} guide={guide} tick={tick}>
      <Title visuallyHidden>{`Replay: ${matchTitle(view)}`}</Title>
      <h2>Replay</h2>
      {controls}
      {game.describeMoves && (
        <p role="status" class="step-moves">
          {closed && game.describeMoves({ view: latest, guide }, closed)}
        </p>
      )}
      {!view.step && <p class="notice">{resultText(view, guide)?.detail}</p>}
      {stepping && <AnalysisOffer view={view} guide={guide} record={record} {...stepping} />}
      <p class="notice good">
        <strong>Verified in this browser.</strong> Every move matches its commitment, the rules give this result, and
        the record is signed by this server's key <code>{keyId}</code>.
        {Boolean(draws) &&
          ` Every draw of the dice (${draws} in all) follows from the players' salts and a secret that the server committed to first.`}
        {!builtInRuleset && " The ruleset is a custom one, whose numbers rest on that signature."}
      </p>
      <ReplayLinks matchId={view.id} />
    </MatchLayout>
  );
}
