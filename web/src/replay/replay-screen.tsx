import type { VNode } from "preact";
import type { RulesetGuide } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { screensOf } from "../games/index.ts";
import { Frame } from "../match/layout.tsx";
import { endingOf } from "../match/result-text.ts";
import { billing } from "../match/seats.ts";
import { useSuspense } from "../match/use-delayed-view.ts";
import { client } from "../state/client.ts";
import { guideTo } from "../state/preferences.ts";
import { useRealTime, useSteps } from "./replay-controls.tsx";
import type { Verified } from "./verify-with-rules.ts";

function Replay({ frames, keyId, builtInRuleset, guide }: Verified & { guide: RulesetGuide }) {
  // A replay's frames never change, so it calls the same hook every time.
  const useReel = frames.some(({ view }) => view.step?.live) ? useRealTime : useSteps;
  const { latest, tick, controls } = useReel(frames);
  const view = useSuspense(latest, screensOf(latest.game));
  return (
    <Frame view={view} latest={latest} guide={guide} tick={tick}>
      <Title unseen>{`Replay: ${billing(view)}`}</Title>
      <h2>Replay</h2>
      {controls}
      {!view.step && <p class="notice">{endingOf(view)?.detail}</p>}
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
    </Frame>
  );
}

export function ReplayScreen({ id }: { id: string }): VNode {
  const load = useLoad(async () => {
    const [match, { verify }] = await Promise.all([client.match(id), import("./verify-with-rules.ts")]);
    if (!match.over) throw new Error("This match is not over yet. Its replay will be here once it is.");
    screensOf(match.view.game);
    return { ...(await verify(match)), guide: await guideTo(match.view.ruleset) };
  });
  return <Loaded from={load}>{(replay) => <Replay {...replay} />}</Loaded>;
}
