import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { StageProps } from "../games/contract.ts";
import { screensOf } from "../games/index.ts";
import { useAnnouncement } from "../state/announcement.ts";
import { endingOf } from "./result-text.ts";

interface Props extends StageProps {
  /** What the viewer can do: moves, the result, or a replay's controls. */
  children: ComponentChildren;
  more?: ComponentChildren;
  /** The viewer has just made their move. */
  moved?: boolean;
}

/** The layout that a live match and a replay share. */
export function Frame({ moved, children, more, ...shown }: Props): VNode {
  const { view, guide } = shown;
  const game = screensOf(view.game);
  useAnnouncement(`${game.narrate({ view, guide })} ${endingOf(view)?.detail ?? ""}`.trim());
  const stage = useRef<HTMLDivElement>(null);
  // On a small phone, reaching the last of the moves scrolls the stage away. It comes back for the outcome.
  useEffect(() => {
    if (moved) stage.current?.scrollIntoView({ block: "nearest" });
  }, [moved]);
  return (
    <div class="frame">
      <div ref={stage} class="card flush">
        <game.Stage {...shown} />
      </div>
      <div class="side">
        <section class="card panel stack tight">{children}</section>
      </div>
      <div class="record stack">
        <game.Record view={view} guide={guide} />
        {more}
      </div>
    </div>
  );
}
