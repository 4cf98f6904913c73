import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Seat } from "tiltyard/client";
import type { UnitView } from "tiltyard/rules";
import { PlayerLink } from "../../components/player-link.tsx";
import { playerAt, seatName, sidesOf } from "../../match/seats.ts";
import type { MatchProps, PlayfieldProps } from "../contract.ts";
import { Board } from "./board.tsx";
import { pressKey, tapAt } from "./board-input.ts";
import { formationOf } from "./deploy.tsx";
import { hexToPointFor } from "./geometry.ts";
import { apBreakdown, conditionOf, describeAction, summaryOf, unitLabel } from "./narration.ts";
import { type BoardFrame, usePlayback } from "./playback.ts";
import { inspectedUnit, planOf, selection } from "./selection.ts";
import { isStunned, stateOf } from "./state.ts";
import { Viewport } from "./viewport.tsx";

function Banner({ view, seat, units }: Pick<MatchProps<"tactics">, "view"> & { seat: Seat; units: UnitView[] }) {
  const squad = units.filter((unit) => unit.seat === seat);
  const health = squad.reduce((sum, unit) => sum + unit.health, 0);
  const share = squad.length > 0 ? health / (squad.length * stateOf(view).full.health) : 1;
  return (
    <div>
      <div class="spread">
        <PlayerLink player={playerAt(view, seat)} />
        {squad.length > 0 && (
          <strong>
            {health}
            <span class="visually-hidden"> health</span>
          </strong>
        )}
      </div>
      <div class={share > 0.5 ? "bar good" : "bar low"}>
        <span style={{ width: `${100 * share}%` }} />
      </div>
    </div>
  );
}

function captionOf({ view }: MatchProps<"tactics">, { traced }: BoardFrame, animating: boolean): string {
  const { turn, active } = stateOf(view);
  const last = traced.at(-1);
  if (!last) return turn === 0 ? "Both squads deploy in secret." : "The squads have taken the field.";
  const midTurn = animating || last.seat === active || (last.seat === view.you && last.unit);
  if (midTurn) return describeAction(last);
  return last.seat === view.you ? "You ended your turn." : `${seatName(view, last.seat)}: ${summaryOf(traced)}.`;
}

function UnitDetails({ unit, active }: { unit: UnitView; active: Seat | null }) {
  const { id, seat, health, ap } = unit;
  const acting = seat === active;
  const left = acting ? `, ${ap.left} left` : "";
  return (
    <div class="unit-details">
      <strong>{unitLabel(id)}</strong>
      <p>{conditionOf(unit)}</p>
      {health > 0 && active && (
        <p>
          {!acting && "Next turn: "}
          <b>{apBreakdown(unit)}</b>
          {isStunned(unit) && (!acting || ap.left > 0) ? ", but only one action" : left}
        </p>
      )}
    </div>
  );
}

export function Playfield({ view, latest, guide, play }: PlayfieldProps<"tactics">): VNode {
  const { board, active } = stateOf(view);
  const animating = view !== latest;
  const frame = usePlayback(view, latest);
  const plan = animating ? null : planOf(view);
  const place = hexToPointFor(view.you === "b");
  const context = { view, guide, plan, place, play };
  const inspectedId = inspectedUnit(view, plan)?.id;
  const inspected = frame.units.find(({ id }) => id === inspectedId);
  const formation = play || selection.value.formation ? formationOf(view).hexes : [];

  useLayoutEffect(
    () => () => {
      selection.value = {};
    },
    [],
  );

  const last = frame.traced.at(-1);
  const followed = plan?.unit ?? frame.units.find(({ id }) => id === (last?.target ?? last?.unit));
  const steered = selection.value.pointed?.follow ? plan?.cursor : undefined;
  return (
    <div class="tactics">
      <div class="sides">
        {sidesOf(view).map((seat) => (
          <Banner key={seat} view={view} seat={seat} units={frame.units} />
        ))}
      </div>
      <Viewport
        radius={board.radius}
        focus={place(steered ?? followed?.at ?? formation[1] ?? { q: 0, r: 0 })}
        onTap={(point) => tapAt(context, point)}
        onKey={(event) => pressKey(context, event)}
      >
        <Board view={view} guide={guide} place={place} frame={frame} plan={plan} formation={formation} />
      </Viewport>
      <p class="caption">{captionOf({ view, guide }, frame, animating)}</p>
      {inspected && <UnitDetails unit={inspected} active={view.step && !animating ? active : null} />}
    </div>
  );
}
