import type { VNode } from "preact";
import type { MatchProps } from "../contract.ts";
import { type DrawnFighter, tellOf } from "./fighter.tsx";
import { COMPASS } from "./input-sender.ts";
import { pendingChoice, pendingInputs } from "./pending.ts";
import { type ActionSkill, SKILL_SHAPES } from "./skill-icons.tsx";
import { orientedFor } from "./state.ts";

/** The player's unanswered inputs, drawn on their fighter: a skill's outline, an arrow for a walk, a ring for the rest. */
export function PendingMarks({ view, self, at, facing }: DrawnFighter & Pick<MatchProps<"arena">, "view">): VNode {
  const inputs = pendingInputs().filter((move) => !move.includes("/") && move !== "stop");
  const skill = tellOf(self) ? undefined : inputs.findLast((move): move is ActionSkill => move in SKILL_SHAPES);
  const way = pendingChoice("walk");
  const point = (COMPASS as string[]).indexOf(way ?? "");
  const turn = orientedFor(view, { x: 1, y: 0 }).x < 0 ? 180 : 0;
  const heading = point < 0 ? facing : 45 * point + turn;
  return (
    <g transform={`translate(${at.x} ${at.y})`}>
      {skill && (
        <path class="pending" data-skill={skill} transform={`rotate(${facing})`} d={SKILL_SHAPES[skill].path} />
      )}
      {!skill && (inputs.length > 0 || way === "stop") && <circle class="pending" r="84" />}
      {way && way !== "stop" && <path class="pending walk" transform={`rotate(${heading})`} d="M88-30l34 30-34 30" />}
    </g>
  );
}
