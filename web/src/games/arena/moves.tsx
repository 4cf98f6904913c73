import type { VNode } from "preact";
import { Prompt } from "../../components/headings.tsx";
import { displayName } from "../../format.ts";
import { isAboutToStart } from "../../match/countdown.ts";
import type { MovesProps } from "../contract.ts";
import { Controls } from "./controls.tsx";
import { SkillIcon } from "./skill-icons.tsx";
import { KEYS, skillsOf } from "./skills.ts";
import { READY } from "./state.ts";

function Ready({ guide, play }: MovesProps<"arena">) {
  return (
    <div class="briefing stack tight">
      <Prompt>Before you fight</Prompt>
      <p>
        Walk with <span class="by-touch">the pad</span>
        <span class="by-keys">
          <kbd>WASD</kbd> or the arrows, or hold <kbd>{KEYS.toward}</kbd> to close in
        </span>
        . <strong>Hold</strong> a strike to charge it, and <strong>let go</strong> in range. Tap Attack or a guard.{" "}
        {guide.feint && (
          <span class="by-keys">
            <kbd>{KEYS.cancel}</kbd> cancels.
          </span>
        )}
      </p>
      <ul>
        {skillsOf(guide).map((skill) => (
          <li key={skill}>
            <kbd class="by-keys">{KEYS[skill]}</kbd> <SkillIcon skill={skill} /> {displayName(skill, guide)}
          </li>
        ))}
      </ul>
      <button type="button" class="primary" onClick={() => play(READY)}>
        Ready
      </button>
    </div>
  );
}

export function Moves(props: MovesProps<"arena">): VNode {
  return props.step.live || isAboutToStart(props.view, READY) ? <Controls {...props} /> : <Ready {...props} />;
}
