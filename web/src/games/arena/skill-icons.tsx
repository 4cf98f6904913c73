import type { VNode } from "preact";
import type { ArenaAction } from "tiltyard/rules";

export type ActionSkill = ArenaAction["skill"] | "quantum";

interface Shape {
  /** For a fighter at the origin who faces east. */
  path: string;
  /** The shape surrounds the fighter. Other shapes are drawn in front of them. */
  around?: true;
  /** Degrees a tick. */
  spin?: number;
}

const spikes = Array.from({ length: 20 }, (_, at) => {
  const [angle, length] = [(at * Math.PI) / 10, at % 2 ? 80 : 135];
  return `${Math.round(length * Math.cos(angle))} ${Math.round(length * Math.sin(angle))}`;
});

/** Each has its own outline, so that colour is not needed to tell them apart. */
export const SKILL_SHAPES: Record<ActionSkill, Shape> = {
  attack: { path: "M80-72Q185 0 80 72Q130 0 80-72z" },
  smash: { path: "M68 40L98-66M94 62L130-66M126 66L156-40" },
  windmill: {
    path: "M0-72Q25-135 100-105M72 0Q135 25 105 100M0 72Q-25 135-100 105M-72 0Q-135-25-105-100",
    around: true,
    spin: 16,
  },
  lunge: { path: "M66-44l44 44-44 44M100-44l44 44-44 44M134-44l44 44-44 44" },
  ranged: { path: "M88-70Q165 0 88 70L66 0zM66 0h112l-22-14v28l22-14" },
  devastate: { path: `M${spikes.join("L")}z`, around: true, spin: 2 },
  "guard-break": { path: "M104-56H66v56q0 40 34 60l10-36-18-26 20-24zM134-56h34v56q0 40-38 60l10-36-18-26 20-24z" },
  defense: { path: "M112 0L56 97H-56L-112 0L-56-97H56z", around: true },
  counter: { path: "M0-70A78 78 0 0 1 0 86A94 94 0 0 1 0-102A110 110 0 0 1 0 118", around: true, spin: -12 },
  parry: { path: "M68-56l96 112M68 56l96-112M68-24l32-28M68 24l32 28" },
  provoke: { path: "M74-26q20 26 0 52M102-48q36 48 0 96M130-70q52 70 0 140" },
  adapt: { path: "M0-128L128 0L0 128L-128 0zM0-128v48M128 0H80M0 128V80M-128 0h48", around: true },
  quantum: {
    path: "M-125 0a125 58 0 1 0 250 0a125 58 0 1 0-250 0M0-125a58 125 0 1 0 0 250a58 125 0 1 0 0-250",
    around: true,
    spin: 6,
  },
  finisher: { path: "M70 0a45 45 0 1 0 90 0a45 45 0 1 0-90 0M115-72v46M115 72V26M43 0h46M187 0h-46" },
};

/** A skill's shape on a button or in a list, so that players learn to recognize it in a fight. */
export function SkillIcon({ skill }: { skill: ActionSkill }): VNode {
  const { path, around } = SKILL_SHAPES[skill];
  return (
    <svg
      class="skill-icon"
      data-skill={skill}
      viewBox={around ? "-145 -145 290 290" : "30 -85 170 170"}
      aria-hidden="true"
    >
      <path d={path} />
    </svg>
  );
}
