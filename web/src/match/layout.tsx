import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { PlayfieldProps } from "../games/contract.ts";
import { screensOf } from "../games/index.ts";
import { useAnnouncement } from "../state/announcement.ts";
import { resultText } from "./result-text.ts";

interface Props extends PlayfieldProps {
  /** The side panel: the move controls, the result, or a replay's controls. */
  children: ComponentChildren;
  footer?: ComponentChildren;
  /** The viewer has just made their move. */
  moved?: boolean;
}

/** The layout that a live match and a replay share. */
export function MatchLayout({ moved, children, footer: more, ...playfieldProps }: Props): VNode {
  const { view, guide } = playfieldProps;
  const game = screensOf(view.game);
  useAnnouncement(`${game.narrate({ view, guide })} ${resultText(view)?.detail ?? ""}`.trim());
  const playfield = useRef<HTMLDivElement>(null);
  // On a small phone, scrolling down to a move hides the playfield. Bring it back to show the outcome.
  useEffect(() => {
    if (moved) playfield.current?.scrollIntoView({ block: "nearest" });
  }, [moved]);
  return (
    <div class="match-layout">
      <div ref={playfield} class="card flush">
        <game.Playfield {...playfieldProps} />
      </div>
      <div class="side">
        <section class="card panel stack tight">{children}</section>
      </div>
      <div class="match-log stack">
        <game.MatchLog view={view} guide={guide} />
        {more}
      </div>
    </div>
  );
}
