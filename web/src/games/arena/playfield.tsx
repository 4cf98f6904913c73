import type { VNode } from "preact";
import type { AnySeat } from "tiltyard/client";
import type { StateId } from "tiltyard/rules";
import { PlayerLink } from "../../components/player-link.tsx";
import { displayName, formatClock, plural } from "../../format.ts";
import { countdown, isAboutToStart } from "../../match/countdown.ts";
import { delayText } from "../../match/delay.ts";
import { playerAt, seatName, seatsOf, teamsOf } from "../../match/seats.ts";
import type { MatchProps, PlayfieldProps } from "../contract.ts";
import { Floor } from "./floor.tsx";
import {
  fighterAt,
  fromHundredths,
  READY,
  secondsUntil,
  stateOf,
  TICKS_PER_SECOND,
  targetOf,
  useTick,
} from "./state.ts";
import { activeVariants, hasOwnSteps } from "./variants/index.ts";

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

function Banner({ view, guide, seat, t }: Props & { seat: AnySeat }) {
  const state = stateOf(view);
  const { health, fullHealth = state.fullHealth, stamina, meter, left } = fighterAt(state, seat, t);
  const { knockbackAt, knockdownAt } = guide.meter;
  const share = health / fullHealth;
  return (
    <div class="corner" data-seat={seat}>
      <div class="spread">
        <PlayerLink player={playerAt(view, seat)} />
        {left ? (
          <strong>Out</strong>
        ) : (
          <strong>
            {health > 0 ? Math.max(0.1, fromHundredths(health)) : 0}
            <span class="visually-hidden"> health</span>
          </strong>
        )}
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
    </div>
  );
}

function States({ view, guide, seat, t }: Props & { seat: AnySeat }) {
  const { states, streak, tier } = fighterAt(stateOf(view), seat, t);
  const read = view.step && view.bot?.seat === seat && view.bot.reads.at(-1);
  return (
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
  );
}

/** Each person's round trip, and what the server adds to it. The log explains the figures. */
function Delays({ view }: Pick<Props, "view">) {
  const measured = seatsOf(view).filter((seat) => delayText(view, seat));
  if (measured.length === 0) return null;
  return (
    <ul class="delays" aria-label="Delays">
      {measured.map((seat) => (
        <li key={seat}>
          <span>{seatName(view, seat)}</span> {delayText(view, seat)}
        </li>
      ))}
    </ul>
  );
}

/** A row for each variant that has something to show: the player's part, what both share, and the opponent's part. */
function VariantRows({ view, guide, t, seats: [near, far] }: Props & { seats: [AnySeat, AnySeat] }) {
  const rows = activeVariants({ view, guide }, t).map(({ id, screens: { side, summary }, shown }) => {
    const part = (seat: AnySeat) => (
      <p>
        {side && <span class="visually-hidden">{seatName(view, seat)}: </span>}
        {side?.(shown, seat)}
      </p>
    );
    return (
      <div key={id} class="variant-row" data-variant={id}>
        {part(near)}
        <p>{summary(shown)}</p>
        {part(far)}
      </div>
    );
  });
  return <>{rows}</>;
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

function calloutOf({ view, guide, t }: Props): string | null {
  if (view.result?.reason === "knockout") return "Knockout";
  const next = hasOwnSteps(guide) ? "Start" : "Fight";
  if (isAboutToStart(view, READY)) return countdown.value > 0 ? `${next} in ${countdown.value}` : "Get set";
  return view.step?.live && t - (stateOf(view).tickOffset ?? 0) < TICKS_PER_SECOND ? "Fight!" : null;
}

/** Draws `latest`, so that the last blow is seen before the result appears. */
export function Playfield({ latest: view, guide, tick, play }: PlayfieldProps<"arena">): VNode {
  const state = stateOf(view);
  const t = useTick(state, tick, "whole");
  const props = { view, guide, t };
  const [allies = [], enemies = []] = teamsOf(view);
  const near = allies[0] ?? "a";
  const far = targetOf(state, near);
  const left = secondsUntil(state.lastTick, t);
  const callout = calloutOf(props);
  // There is room for the states of only one fighter on each side.
  const side = (team: AnySeat[], foremost: AnySeat) => (
    <div class="team">
      {team.map((seat) => (
        <Banner key={seat} {...props} seat={seat} />
      ))}
      <States {...props} seat={foremost} />
    </div>
  );
  return (
    <div class={`arena${state.variants ? " with-variant" : ""}${view.teams ? " with-teams" : ""}`}>
      <VariantRows {...props} seats={[near, far]} />
      <div class="corners">
        {side(allies, near)}
        <span role="timer" aria-label="Time left" class={left > URGENT_SECONDS ? "clock" : "clock urgent"}>
          {formatClock(left)}
        </span>
        {side(enemies, far)}
      </div>
      <Floor view={view} guide={guide} tick={tick} play={play} />
      <Delays view={view} />
      <EscalationTag view={view} guide={guide} />
      {callout && <p class="callout">{callout}</p>}
    </div>
  );
}
