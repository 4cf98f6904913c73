import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { RulesetGuide } from "tiltyard/client";
import { Link } from "wouter-preact";
import { screensOf } from "../games/index.ts";
import { guideTo } from "../shell/choices.ts";
import { client } from "../shell/client.ts";
import { Loaded, useLoad } from "../shell/load.tsx";
import { Title } from "../shell/title.tsx";
import { endingOf } from "./ending.ts";
import { Frame } from "./frame.tsx";
import { billing } from "./seats.ts";
import { useSuspense } from "./suspense.ts";
import type { Verified } from "./verify.ts";

function Replay({ frames, keyId, builtInRuleset, guide }: Verified & { guide: RulesetGuide }) {
  const [at, setAt] = useState(0);
  const last = frames.length - 1;
  const latest = frames[at] ?? frames[0];
  const view = useSuspense(latest, screensOf(latest.game));
  return (
    <Frame view={view} latest={latest} guide={guide}>
      <Title unseen>{`Replay: ${billing(view)}`}</Title>
      <h2>Replay</h2>
      <label>
        {at === 0 ? "The start" : `Step ${at} of ${last}`}
        <input
          type="range"
          min={0}
          max={last}
          value={at}
          onInput={(event) => setAt(event.currentTarget.valueAsNumber)}
        />
      </label>
      <div class="row">
        <button type="button" aria-disabled={at === 0} onClick={() => setAt(Math.max(0, at - 1))}>
          Back
        </button>
        <button type="button" class="primary" aria-disabled={at === last} onClick={() => setAt(Math.min(last, at + 1))}>
          Next
        </button>
      </div>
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
    const [match, { verify }] = await Promise.all([client.match(id), import("./verify.ts")]);
    if (!match.over) throw new Error("This match is not over yet. Its replay will be here once it is.");
    screensOf(match.view.game);
    return { ...(await verify(match)), guide: await guideTo(match.view.ruleset) };
  });
  return <Loaded from={load}>{(replay) => <Replay {...replay} />}</Loaded>;
}
