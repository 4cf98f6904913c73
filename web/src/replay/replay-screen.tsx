import type { VNode } from "preact";
import type { Match, RulesetGuide } from "../api-types.ts";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import type { GameScreens } from "../games/contract.ts";
import { dedicatedScreens, useScreens } from "../games/index.ts";
import { MatchLayout } from "../match/layout.tsx";
import { resultText } from "../match/result-text.ts";
import { hasStarted, matchTitle } from "../match/seats.ts";
import { useDelayedView } from "../match/use-delayed-view.ts";
import { loadGuide } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { useRealTimeControls, useStepControls } from "./replay-controls.tsx";
import { ReplayLinks } from "./replay-links.tsx";
import type { VerifiedReplay } from "./verify-with-rules.ts";

function Replay({
  frames,
  keyId,
  builtInRuleset,
  guide,
  game,
}: VerifiedReplay & { guide: RulesetGuide; game: GameScreens }) {
  // A replay's frames never change, so it calls the same hook every time.
  const usePosition = frames.some(({ view }) => view.step?.live) ? useRealTimeControls : useStepControls;
  const { latest, tick, controls } = usePosition(frames);
  const view = useDelayedView(latest, game);
  return (
    <MatchLayout game={game} view={view} latest={latest} guide={guide} tick={tick}>
      <Title visuallyHidden>{`Replay: ${matchTitle(view)}`}</Title>
      <h2>Replay</h2>
      {controls}
      {!view.step && <p class="notice">{resultText(view, guide)?.detail}</p>}
      <p class="notice good">
        <strong>Verified in this browser.</strong> Every move matches its commitment, the rules give this result, and
        the record is signed by this server's key <code>{keyId}</code>.
        {!builtInRuleset && " The ruleset is a custom one, whose numbers rest on that signature."}
      </p>
      <ReplayLinks matchId={view.id} />
    </MatchLayout>
  );
}

interface Props {
  match: Match;
  guide: RulesetGuide;
}

function WithRules({ match, guide, game }: Props & { game: GameScreens }) {
  const load = useLoad(async () => (await import("./verify-with-rules.ts")).verifyWithRules(match));
  return <Loaded from={load}>{(replay) => <Replay {...replay} guide={guide} game={game} />}</Loaded>;
}

function WithoutRules({ match, guide }: Props) {
  const load = useLoad(async () => {
    const [{ verifyWithoutRules }, { RecordedMoves }] = await Promise.all([
      import("./verify-without-rules.ts"),
      import("./recorded-moves.tsx"),
    ]);
    return <RecordedMoves view={match.view} guide={guide} transcript={await verifyWithoutRules(match)} />;
  });
  return <Loaded from={load}>{(screen) => screen}</Loaded>;
}

function LoadedReplay({ match, guide }: Props) {
  const game = useScreens(guide, match.view);
  // The page has the rules of the games that it has dedicated screens for. A retired match has no state to draw.
  const hasRules = dedicatedScreens(guide, match.view) !== null && match.view.state !== null;
  return hasRules ? (
    <WithRules match={match} guide={guide} game={game} />
  ) : (
    <WithoutRules match={match} guide={guide} />
  );
}

export function ReplayScreen({ id }: { id: string }): VNode {
  const load = useLoad(async () => {
    const match = await client.match(id);
    if (!match.over) throw new Error("This match is not over yet. Its replay will be here once it is.");
    if (!hasStarted(match.view)) throw new Error("This match ended before it began, so there is nothing to replay.");
    return { match, guide: await loadGuide(match.view) };
  });
  return <Loaded from={load}>{(loaded) => <LoadedReplay {...loaded} />}</Loaded>;
}
