import type { VNode } from "preact";
import { Prompt } from "../../components/headings.tsx";
import { displayName } from "../../format.ts";
import { isAboutToStart } from "../../match/countdown.ts";
import type { MovesProps } from "../contract.ts";
import { Controls, controlsOf } from "./controls.tsx";
import { SkillIcon } from "./skill-icons.tsx";
import { KEYS, keyOf, skillsOf } from "./skills.ts";
import { READY, stateOf } from "./state.ts";
import { activeVariants, hasOwnSteps, variantsIn } from "./variants/index.ts";

function Ready({ view, guide, play }: MovesProps<"arena">) {
  const variants = variantsIn(guide);
  // Before a draft, any skill may turn out to be the player's.
  const skills = guide.draft ? skillsOf(guide) : controlsOf({ view, guide }).skills;
  return (
    <div class="briefing stack tight">
      <Prompt>Before you fight</Prompt>
      {variants.length > 0 && (
        <p class="notice">
          <strong>{variants.map(({ screens }) => screens.name).join(", ")}.</strong> {guide.description}
        </p>
      )}
      <p>
        Walk with <span class="by-touch">the pad</span>
        <span class="by-keys">
          <kbd>WASD</kbd> or the arrows, or hold <kbd>{KEYS.toward}</kbd> to close in
        </span>
        . <strong>Hold</strong> a strike to charge it, and <strong>let go</strong> in range. Tap{" "}
        {!guide.quantum && "Attack or "}a guard.{" "}
        {guide.feint && (
          <span class="by-keys">
            <kbd>{KEYS.cancel}</kbd> cancels.
          </span>
        )}
      </p>
      <ul>
        {skills.map((skill) => (
          <li key={skill}>
            <kbd class="by-keys">{keyOf(skill)}</kbd> <SkillIcon skill={skill} /> {displayName(skill, guide)}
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
  const { view, guide, step } = props;
  for (const { screens, shown } of activeVariants(props, stateOf(view).tick)) {
    const Step = screens.steps?.[step.name];
    if (Step) return <Step key={step.number} {...props} {...shown} />;
  }
  if (!step.live && !isAboutToStart(view, READY)) return <Ready {...props} />;
  if (step.live || !hasOwnSteps(guide)) return <Controls {...props} />;
  return (
    <div class="choosing stack tight">
      <Prompt>Get set</Prompt>
      <p>{guide.description}</p>
    </div>
  );
}
