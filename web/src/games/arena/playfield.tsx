import type { VNode } from "preact";
import type { Seat } from "tiltyard/client";
import type { StateId } from "tiltyard/rules";
import { PlayerLink } from "../../components/player-link.tsx";
import { displayName, formatClock, plural } from "../../format.ts";
import { countdown, isAboutToStart } from "../../match/countdown.ts";
import { playerAt, sidesOf } from "../../match/seats.ts";
import type { MatchProps, PlayfieldProps } from "../contract.ts";
import { Floor } from "./floor.tsx";
import { fighterAt, fromHundredths, READY, stateOf, TICKS_PER_SECOND, useTick } from "./state.ts";

type Props = MatchProps<"arena"> & { t: number };

const HELPFUL_STATES: StateId[] = ["steady", "advantage", "riposte", "free-attack", "fortified"];
const READ_TICKS = 40;
const URGENT_SECONDS = 10;

function Bar({ kind, share, mark }: { kind: string; share: number; mark?: number }) {
  return (
    <div class={`bar ${kind}`}>
      <span style={{ width: `${100 * Math.min(1, share)}%` }} />
      {mark && <i style={{ left: `${100 * mark}%` }} />}
    </div>
  );
}

function Banner({ view, guide, seat, t }: Props & { seat: Seat }) {
  const state = stateOf(view);
  const { health, stamina, meter, states, streak, tier } = fighterAt(state, state.fighters[seat], t);
  const { knockbackAt, knockdownAt } = guide.meter;
  const share = health / state.fullHealth;
  const read = view.step && view.bot?.seat === seat && view.bot.reads.at(-1);
  return (
    <div class="corner">
      <div class="spread">
        <PlayerLink player={playerAt(view, seat)} />
        <strong>
          {health > 0 ? Math.max(0.1, fromHundredths(health)) : 0}
          <span class="visually-hidden"> health</span>
        </strong>
      </div>
      <Bar kind={share > 0.3 ? "health good" : "health low"} share={share} />
      <div class="gauges">
        <p>Stamina {Math.floor(stamina / 100)}</p>
        <p>Meter {Math.floor(meter / 100)}</p>
        <Bar kind="stamina" share={stamina / state.fullStamina} />
        <Bar
          kind={meter < knockbackAt ? "meter" : "meter low"}
          share={meter / knockdownAt}
          mark={knockbackAt / knockdownAt}
        />
      </div>
      <ul class="states">
        {streak > 1 && <li class="tag streak">{`${tier ? displayName(tier, guide) : "Streak"} ×${streak}`}</li>}
        {(Object.keys(states) as StateId[]).map((id) => (
          <li key={id} class={HELPFUL_STATES.includes(id) ? "tag good" : "tag bad"}>
            {displayName(id, guide)}
          </li>
        ))}
        {read && t - (read.tick ?? 0) < READ_TICKS && (
          <li class="tag bot-read">Expects {displayName(read.expected, guide)}</li>
        )}
      </ul>
    </div>
  );
}

function EscalationTag({ view, guide }: MatchProps<"arena">) {
  const { escalation } = stateOf(view);
  const stakes = guide.escalation[escalation - 1];
  if (!stakes) return null;
  return (
    <p class="tag escalation">
      {plural(escalation, "tie")}
      {stakes.bonusPercent > 0 && `: next blow +${stakes.bonusPercent}%`}
      {stakes.knockdown && " and a knockdown"}
    </p>
  );
}

function calloutOf(view: Props["view"], t: number): string | null {
  if (view.result?.reason === "knockout") return "Knockout";
  if (isAboutToStart(view, READY)) return countdown.value > 0 ? `Fight in ${countdown.value}` : "Get set";
  return view.step?.live && t < TICKS_PER_SECOND ? "Fight!" : null;
}

/** Draws `latest`, so that the last blow is seen before the result appears. */
export function Playfield({ latest: view, guide, tick }: PlayfieldProps<"arena">): VNode {
  const state = stateOf(view);
  const t = useTick(state, tick, "whole");
  const [near, far] = sidesOf(view);
  const left = Math.ceil((state.lastTick - t) / TICKS_PER_SECOND);
  const callout = calloutOf(view, t);
  return (
    <div class="arena">
      <div class="corners">
        <Banner view={view} guide={guide} seat={near} t={t} />
        <span role="timer" aria-label="Time left" class={left > URGENT_SECONDS ? "clock" : "clock urgent"}>
          {formatClock(left)}
        </span>
        <Banner view={view} guide={guide} seat={far} t={t} />
      </div>
      <Floor view={view} guide={guide} tick={tick} />
      <EscalationTag view={view} guide={guide} />
      {callout && <p class="callout">{callout}</p>}
    </div>
  );
}
