import type { VNode } from "preact";
import { Link } from "wouter-preact";

export function ReplayLinks({ matchId }: { matchId: string }): VNode {
  return (
    <div class="row">
      <Link href={`/matches/${matchId}`}>Back to the result</Link>
      <a href={`/v1/matches/${matchId}/transcript`} download={`tiltyard-${matchId.slice(0, 8)}.json`}>
        Download the transcript
      </a>
    </div>
  );
}
