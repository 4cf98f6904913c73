import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { SkillId } from "tiltyard/rules";
import { Prompt } from "../../components/headings.tsx";
import { nameOf } from "../../format.ts";
import { sidesOf } from "../../match/seats.ts";
import type { MovesProps } from "../contract.ts";
import { tellOf } from "./fighter.tsx";
import { Intent } from "./input-sender.ts";
import { useKeyboard } from "./keyboard.ts";
import { Sign } from "./skill-icons.tsx";
import { type Control, costOf, isFinishable, isReady, reaches, skillsOf } from "./skills.ts";
import { amount, fighterAt, progressOf, stateOf, TICKS_PER_SECOND, useTick } from "./state.ts";
import { Hold, Pad } from "./touch-controls.tsx";

const REFUSAL_MS = 2000;
/** The parts of a refusal that tell a player nothing. */
const FOR_PROGRAMS = /^That move is not legal now\. | until tick \d+/g;

function useRefusal(): [string | undefined, (reason: string | null) => void] {
  const [refusal, setRefusal] = useState<{ reason: string } | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setRefusal(null), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);
  return [refusal?.reason, (reason) => setRefusal(reason ? { reason: reason.replace(FOR_PROGRAMS, "") } : null)];
}

export function Controls({ view, guide, play, tick }: MovesProps<"arena">): VNode {
  const [refusal, onRefusal] = useRefusal();
  const surroundings = useRef({ view, guide, play, onRefusal });
  surroundings.current = { view, guide, play, onRefusal };
  const intent = useMemo(() => new Intent(() => surroundings.current), []);
  const skills = skillsOf(guide);
  const orders: Control[] = ["toward", "cancel", "resist", "finisher"];
  useKeyboard(intent, [...skills, ...orders]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    return () => intent.end();
  }, []);

  const state = stateOf(view);
  const t = useTick(state, tick, "whole");
  const [near, far] = sidesOf(view);
  const [self, rival] = [fighterAt(state, state.fighters[near], t), fighterAt(state, state.fighters[far], t)];
  const tell = tellOf(self);
  useEffect(() => {
    intent.retry((control) => isReady(guide, control as SkillId, self));
  });

  function skillButton(skill: SkillId) {
    const active = tell?.skill === skill;
    const cooling = self.cooldowns[skill];
    const readiness = active ? "active" : isReady(guide, skill, self) ? "" : "unready";
    const look = `${readiness} ${reaches(guide, skill, self, rival) ? "within" : ""}`;
    return (
      <Hold key={skill} intent={intent} control={skill} look={look}>
        {active && <i style={{ width: `${100 * progressOf(tell, t)}%` }} />}
        <Sign deed={skill} />
        <span>{nameOf(skill, guide)}</span>{" "}
        <small>
          {cooling ? `${Math.ceil((cooling - t) / TICKS_PER_SECOND)} s` : amount(costOf(guide, skill, self))}
          <span class="unseen">{cooling ? " to wait" : " stamina"}</span>
        </small>
      </Hold>
    );
  }

  const order = (control: Control, name: string, look?: string) => (
    <Hold key={control} intent={intent} control={control} look={look}>
      {name}
    </Hold>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a long press is a charge, and must open no menu
    <div class="controls" onContextMenu={(event) => event.preventDefault()}>
      <div class="unseen">
        <Prompt>Fight</Prompt>
      </div>
      <p class="refusal">{refusal}</p>
      <div class="commands">
        {order("toward", "Close in", self.walk === "toward" ? "active" : "")}
        {guide.feint && order("cancel", "Cancel", tell ? "" : "unready")}
        {self.states.provoked && order("resist", "Resist", "primary")}
        {isFinishable(guide, rival) && order("finisher", "Finisher", "primary")}
      </div>
      <Pad intent={intent} />
      <div class="skills">{skills.map(skillButton)}</div>
    </div>
  );
}
