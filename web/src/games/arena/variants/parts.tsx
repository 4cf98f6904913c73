// What several variants show.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SkillId } from "tiltyard/rules";
import { displayName } from "../../../format.ts";
import { isForSomethingElse } from "../keyboard.ts";
import { SkillIcon } from "../skill-icons.tsx";
import { SKILL_KEYS } from "../skills.ts";
import { type Guide, secondsUntil } from "../state.ts";
import type { Shown } from "./contract.ts";

/** A round ends while keys are still being struck. Those must not choose anything. */
const SETTLE_MS = 500;

export function SkillName({ skill, guide }: { skill: SkillId; guide: Guide }): VNode {
  return (
    <>
      <SkillIcon skill={skill} /> {displayName(skill, guide)}
    </>
  );
}

/** Several skills in little room: only their shapes, with names for a pointer and a screen reader. */
export function SkillShapes({ skills, guide }: { skills: SkillId[]; guide: Guide }): VNode {
  const names = skills.map((skill) => displayName(skill, guide)).join(", ") || "None";
  return (
    <span class="shapes" role="img" aria-label={names} title={names}>
      {skills.map((skill) => (
        <SkillIcon key={skill} skill={skill} />
      ))}
    </span>
  );
}

export function roundText({ view, own: { round, rounds, until }, t }: Shown<"prediction" | "wager">): string {
  return `Round ${round}/${rounds}${view.step?.live ? ` · ${secondsUntil(until, t)} s` : ""}`;
}

/** Calls `onKey` with the code of each key that is pressed, once the step has been on screen for a moment. */
export function useChoiceKeys(onKey: (code: string) => void): void {
  const latest = useRef(onKey);
  latest.current = onKey;
  useLayoutEffect(() => {
    const listening = new AbortController();
    const onDown = (event: KeyboardEvent) => event.repeat || isForSomethingElse(event) || latest.current(event.code);
    const timer = setTimeout(() => addEventListener("keydown", onDown, { signal: listening.signal }), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, []);
}

interface ChoiceProps {
  guide: Guide;
  /** Anything that is no skill is left out. */
  offered: string[];
  /** Set it if several are chosen before any is sent. */
  chosen?: string[];
  onChoose(skill: SkillId): void;
}

/** A button for each skill, with the key that it has in a fight. */
export function SkillChoice({ guide, offered, chosen, onChoose }: ChoiceProps): VNode {
  const skills = (Object.keys(SKILL_KEYS) as SkillId[]).filter((skill) => offered.includes(skill));
  useChoiceKeys((code) => {
    const skill = skills.find((each) => code === `Key${SKILL_KEYS[each]}`);
    if (skill) onChoose(skill);
  });
  return (
    <div class="skill-choice">
      {skills.map((skill) => (
        <button
          key={skill}
          type="button"
          data-skill={skill}
          aria-keyshortcuts={SKILL_KEYS[skill]}
          aria-pressed={chosen?.includes(skill)}
          onClick={() => onChoose(skill)}
        >
          <SkillName skill={skill} guide={guide} />
          <kbd class="by-keys">{SKILL_KEYS[skill]}</kbd>
        </button>
      ))}
    </div>
  );
}
