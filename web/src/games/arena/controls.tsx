import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { SkillId } from "tiltyard/rules";
import { Prompt } from "../../components/headings.tsx";
import { displayName } from "../../format.ts";
import { seatName, sidesOf } from "../../match/seats.ts";
import type { MovesProps } from "../contract.ts";
import { tellOf } from "./fighter.tsx";
import { InputSender } from "./input-sender.ts";
import { useKeyboard } from "./keyboard.ts";
import { SkillIcon } from "./skill-icons.tsx";
import { type Control, costOf, isFinishable, isReady, reaches, skillsOf } from "./skills.ts";
import { fighterAt, fromHundredths, progressOf, stateOf, TICKS_PER_SECOND, useTick } from "./state.ts";
import { HoldButton, Pad } from "./touch-controls.tsx";

const REFUSAL_MS = 2000;
/** The parts of the server's message that are of no use to a player. */
const TECHNICAL_DETAILS = /^That move is not legal now\. | until tick \d+/g;

function useRefusal(): [string | undefined, (reason: string | null) => void] {
  const [refusal, setRefusal] = useState<{ reason: string } | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setRefusal(null), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);
  return [refusal?.reason, (reason) => setRefusal(reason ? { reason: reason.replace(TECHNICAL_DETAILS, "") } : null)];
}

export function Controls({ view, guide, step, play: send, tick }: MovesProps<"arena">): VNode {
  const [refusal, onRefusal] = useRefusal();
  // A walk or a strike that is held through the countdown is tried again, so it starts with the fight.
  const play = step.live ? send : async () => "The fight has not begun.";
  const context = useRef({ view, guide, play, onRefusal });
  context.current = { view, guide, play, onRefusal };
  const inputs = useMemo(() => new InputSender(() => context.current), []);
  const skills = skillsOf(guide);
  const orders: Control[] = ["toward", "cancel", "resist", "finisher"];
  useKeyboard(inputs, [...skills, ...orders]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    return () => inputs.end();
  }, []);

  const state = stateOf(view);
  const t = useTick(state, tick, "whole");
  const [near, far] = sidesOf(view);
  const [self, rival] = [fighterAt(state, state.fighters[near], t), fighterAt(state, state.fighters[far], t)];
  const tell = tellOf(self);
  const canUse = (control: Control) => Boolean(step.live) && isReady(guide, control, self, rival);
  useEffect(() => {
    inputs.retry(canUse);
  });
  // A refusal such as "You are stunned" must not outlast its cause.
  useEffect(() => onRefusal(null), [step.number, self.action?.phase, Object.keys(self.states).join()]);

  function skillButton(skill: SkillId) {
    const active = tell?.skill === skill;
    const cooling = self.cooldowns[skill];
    const readiness = active ? "active" : canUse(skill) ? "" : "unready";
    const classes = `${readiness} ${reaches(guide, skill, self, rival) ? "within" : ""}`;
    return (
      <HoldButton key={skill} inputs={inputs} control={skill} classes={classes}>
        {active && <i style={{ width: `${100 * progressOf(tell, t)}%` }} />}
        <SkillIcon skill={skill} />
        <span>{displayName(skill, guide)}</span>{" "}
        <small>
          {cooling ? `${Math.ceil((cooling - t) / TICKS_PER_SECOND)} s` : fromHundredths(costOf(guide, skill, self))}
          <span class="visually-hidden">{cooling ? " to wait" : " stamina"}</span>
        </small>
      </HoldButton>
    );
  }

  const order = (control: Control, name: string, classes?: string) => (
    <HoldButton key={control} inputs={inputs} control={control} classes={canUse(control) ? classes : "unready"}>
      {name}
    </HoldButton>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a long press is a charge, and must open no menu
    <div class="controls" onContextMenu={(event) => event.preventDefault()}>
      <div class="visually-hidden">
        <Prompt>Fight</Prompt>
      </div>
      <p class="refusal">{step.todo ? refusal : `Waiting for ${seatName(view, far)}…`}</p>
      <div class="commands">
        {order("toward", "Close in", self.walk === "toward" ? "active" : "")}
        {guide.feint && order("cancel", "Cancel")}
        {self.states.provoked && order("resist", "Resist", "primary")}
        {isFinishable(guide, rival) && order("finisher", "Finisher", "primary")}
      </div>
      <Pad inputs={inputs} />
      <div class="skills">{skills.map(skillButton)}</div>
    </div>
  );
}
