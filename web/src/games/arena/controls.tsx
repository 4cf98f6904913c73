import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { SkillId } from "tiltyard/rules";
import { Prompt } from "../../components/headings.tsx";
import { displayName, labelOf } from "../../format.ts";
import { seatNames } from "../../match/seats.ts";
import type { MatchProps, MovesProps } from "../contract.ts";
import { tellOf } from "./fighter.tsx";
import { InputSender } from "./input-sender.ts";
import { useKeyboard } from "./keyboard.ts";
import { sendInput } from "./pending.ts";
import { SkillIcon } from "./skill-icons.tsx";
import { type Control, costOf, isBarred, isFinishable, isReady, reaches, skillsOf } from "./skills.ts";
import { fighterAt, fighterIn, fromHundredths, progressOf, secondsUntil, stateOf, targetOf, useTick } from "./state.ts";
import { HoldButton, Pad } from "./touch-controls.tsx";
import { activeVariants, variantsIn } from "./variants/index.ts";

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

/** The player's skill buttons, and the commands that variants and teams add. */
export function controlsOf({ view, guide }: MatchProps<"arena">): {
  skills: (SkillId | "quantum")[];
  added: Control[];
} {
  const variants = variantsIn(guide).map(({ screens }) => screens);
  const self = fighterIn(stateOf(view), view.you ?? "a");
  const hidesBarred = variants.some(({ barredNote }) => barredNote === null);
  const inputs = variants.flatMap(({ input }) => input?.id ?? []);
  const own = skillsOf(guide).filter((skill) => !hidesBarred || !isBarred(self, skill));
  return {
    skills: [...inputs.filter((id) => id === "quantum"), ...own],
    added: [...inputs.filter((id) => id !== "quantum"), ...(view.teams ? ["target" as const] : [])],
  };
}

export function Controls({ view, guide, step, play: send, tick }: MovesProps<"arena">): VNode {
  const [refusal, onRefusal] = useRefusal();
  // A walk or a strike that is held through the countdown is tried again, so it starts with the fight.
  const play = step.live ? (move: string) => sendInput(send, move) : async () => "The fight has not begun.";
  const context = useRef({ view, guide, play, onRefusal });
  context.current = { view, guide, play, onRefusal };
  const inputs = useMemo(() => new InputSender(() => context.current), []);
  const { skills, added } = controlsOf({ view, guide });
  const orders: Control[] = ["toward", "cancel", "resist", "finisher"];
  useKeyboard(inputs, [...skills, ...orders, ...added]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    return () => inputs.end();
  }, []);

  const state = stateOf(view);
  const t = useTick(state, tick, "whole");
  const you = view.you ?? "a";
  const [self, rival] = [fighterAt(state, you, t), fighterAt(state, targetOf(state, you), t)];
  const variants = activeVariants({ view, guide }, t);
  const ownerOf = (control: Control) => variants.find(({ screens }) => screens.input?.id === control);
  const tell = tellOf(self);
  function canUse(control: Control): boolean {
    if (!step.live) return false;
    const owner = ownerOf(control);
    return owner?.screens.input?.isReady(owner.shown, self) ?? isReady(guide, control, self, rival);
  }
  useEffect(() => {
    inputs.retry(canUse);
  });
  // A refusal such as "You are stunned" must not outlast its cause.
  useEffect(() => onRefusal(null), [step.number, self.action?.phase, Object.keys(self.states).join()]);

  /** The corner of a skill's button: why it cannot be used, or what it costs. */
  function noteOn(skill: SkillId | "quantum"): [note: string | number, unit?: string] {
    if (skill === "quantum") return [fromHundredths(guide.quantum?.stamina ?? 0), " stamina"];
    if (isBarred(self, skill)) return [variants.find(({ screens }) => screens.barredNote)?.screens.barredNote ?? ""];
    const cooling = self.cooldowns[skill];
    if (cooling) return [`${secondsUntil(cooling, t)} s`, " to wait"];
    return [fromHundredths(costOf(guide, skill, self)), " stamina"];
  }

  function skillButton(skill: SkillId | "quantum") {
    const active = tell?.skill === skill;
    const [note, unit] = noteOn(skill);
    const readiness = active ? "active" : canUse(skill) ? "" : "unready";
    const classes = `${readiness} ${reaches(guide, skill, self, rival) ? "within" : ""}`;
    return (
      <HoldButton key={skill} inputs={inputs} control={skill} classes={classes}>
        {active && <i style={{ width: `${100 * progressOf(tell, t)}%` }} />}
        <SkillIcon skill={skill} />
        <span>{displayName(skill, guide)}</span>{" "}
        <small>
          {note}
          <span class="visually-hidden">{unit}</span>
        </small>
      </HoldButton>
    );
  }

  const others = step.seats.filter((seat) => seat !== you && (step.live || step.deadlines[seat]));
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
      <p class="refusal">
        {step.todo ? (self.health === 0 ? "You have fallen." : refusal) : `Waiting for ${seatNames(view, others)}…`}
      </p>
      <div class="commands">
        {order("toward", "Close in", self.walk === "toward" ? "active" : "")}
        {guide.feint && order("cancel", "Cancel")}
        {added.map((control) => order(control, labelOf(control, guide), ownerOf(control) && "primary"))}
        {self.states.provoked && order("resist", "Resist", "primary")}
        {isFinishable(guide, rival) && order("finisher", "Finisher", "primary")}
      </div>
      <Pad inputs={inputs} />
      <div class="skills">{skills.map(skillButton)}</div>
    </div>
  );
}
