import type { ComponentChildren, VNode } from "preact";
import { screensOf } from "../games/index.ts";
import type { StageProps } from "../games/screens.ts";
import { useAnnouncement } from "../shell/announce.ts";
import { endingOf } from "./ending.ts";

interface Props extends StageProps {
  /** What the viewer can do: moves, the result, or a replay's controls. */
  children: ComponentChildren;
  more?: ComponentChildren;
}

/** The layout that a live match and a replay share. */
export function Frame({ view, latest, guide, children, more }: Props): VNode {
  const game = screensOf(view.game);
  useAnnouncement(`${game.narrate({ view, guide })} ${endingOf(view)?.detail ?? ""}`.trim());
  return (
    <div class="frame">
      <div class="card flush stage">
        <game.Stage view={view} latest={latest} guide={guide} />
      </div>
      <div class="side">
        <section class="card panel stack tight" data-step={view.step?.number}>
          {children}
        </section>
      </div>
      <div class="record stack">
        <game.Record view={view} guide={guide} />
        {more}
      </div>
    </div>
  );
}
