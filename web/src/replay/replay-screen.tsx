import type { VNode } from "preact";
import type { RulesetGuide } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { screensOf } from "../games/index.ts";
import { MatchLayout } from "../match/layout.tsx";
import { resultText } from "../match/result-text.ts";
import { matchTitle } from "../match/seats.ts";
import { useDelayedView } from "../match/use-delayed-view.ts";
import { client } from "../state/client.ts";
import { loadGuide } from "../state/preferences.ts";
import { useRealTimeControls, useStepControls } from "./replay-controls.tsx";
import type { VerifiedReplay } from "./verify-with-rules.ts";

function Replay({ frames, keyId, builtInRuleset, guide }: VerifiedReplay & { guide: RulesetGuide }) {
  // A replay's frames never change, so it calls the same hook every time.
  const usePosition = frames.some(({ view }) => view.step?.live) ? useRealTimeControls : useStepControls;
  const { latest, tick, controls } = usePosition(frames);
  const view = useDelayedView(latest, screensOf(latest.game));
  return (
    <MatchLayout view={view} latest={latest} guide={guide} tick={tick}>
      <Title visuallyHidden>{`Replay: ${matchTitle(view)}`}</Title>
      <h2>Replay</h2>
      {controls}
      {!view.step && <p class="notice">{resultText(view)?.detail}</p>}
      <p class="notice good">
        <strong>Verified in this browser.</strong> Every move matches its commitment, the rules give this result, and
        the record is signed by this server's key <code>{keyId}</code>.
        {!builtInRuleset && " The ruleset is a custom one, whose numbers rest on that signature."}
      </p>
      <div class="row">
        <Link href={`/matches/${view.id}`}>Back to the result</Link>
        <a href={`/v1/matches/${view.id}/transcript`} download={`tiltyard-${view.id.slice(0, 8)}.json`}>
          Download the transcript
        </a>
      </div>
    </MatchLayout>
  );
}

export function ReplayScreen({ id }: { id: string }): VNode {
  const load = useLoad(async () => {
    const [match, { verifyWithRules: verify }] = await Promise.all([
      client.match(id),
      import("./verify-with-rules.ts"),
    ]);
    if (!match.over) throw new Error("This match is not over yet. Its replay will be here once it is.");
    screensOf(match.view.game);
    return { ...(await verify(match)), guide: await loadGuide(match.view.ruleset) };
  });
  return <Loaded from={load}>{(replay) => <Replay {...replay} />}</Loaded>;
}
