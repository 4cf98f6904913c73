import "./sideways.css";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { GameScreens, PlayfieldProps } from "../games/contract.ts";
import { useAnnouncement } from "../state/announcement.ts";
import { resultText } from "./result-text.ts";

interface Props extends PlayfieldProps {
  game: GameScreens;
  /** The side panel: the move controls, the result, or a replay's controls. */
  children: ComponentChildren;
  footer?: ComponentChildren;
  /** The viewer has just made their move. */
  moved?: boolean;
}

/** The layout that a live match and a replay share. */
export function MatchLayout({ game, moved, children, footer, ...playfieldProps }: Props): VNode {
  const { view, guide } = playfieldProps;
  useAnnouncement(`${game.narrate({ view, guide })} ${resultText(view, guide)?.detail ?? ""}`.trim());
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
        {footer}
      </div>
    </div>
  );
}
