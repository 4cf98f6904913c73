import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Seat } from "tiltyard/client";
import type { UnitView } from "tiltyard/rules";
import { Player } from "../../components/player-link.tsx";
import { called, playerAt, sidesOf } from "../../match/seats.ts";
import type { Sight, StageProps } from "../contract.ts";
import { Board } from "./board.tsx";
import { pressKey, tapAt } from "./board-input.ts";
import { formationOf } from "./deploy.tsx";
import { placeFor } from "./geometry.ts";
import { conditionOf, describeAction, summaryOf, sumOf, tagOf } from "./narration.ts";
import { type Moment, usePlayback } from "./playback.ts";
import { inspectedIn, picks, planOf } from "./selection.ts";
import { stateOf } from "./state.ts";
import { Viewport } from "./viewport.tsx";

function Banner({ view, seat, units }: Pick<Sight<"tactics">, "view"> & { seat: Seat; units: UnitView[] }) {
  const squad = units.filter((unit) => unit.seat === seat);
  const health = squad.reduce((sum, unit) => sum + unit.health, 0);
  const share = squad.length > 0 ? health / (squad.length * stateOf(view).full.health) : 1;
  return (
    <div>
      <div class="spread">
        <Player player={playerAt(view, seat)} />
        {squad.length > 0 && (
          <strong>
            {health}
            <span class="unseen"> health</span>
          </strong>
        )}
      </div>
      <div class={share > 0.5 ? "bar good" : "bar low"}>
        <span style={{ width: `${100 * share}%` }} />
      </div>
    </div>
  );
}

function captionOf({ view }: Sight<"tactics">, { traced }: Moment, acting: boolean): string {
  const { turn, active } = stateOf(view);
  const last = traced.at(-1);
  if (!last) return turn === 0 ? "Both squads deploy in secret." : "The squads have taken the field.";
  const midTurn = acting || last.seat === active || (last.seat === view.you && last.unit);
  if (midTurn) return describeAction(last);
  return last.seat === view.you ? "You ended your turn." : `${called(view, last.seat)}: ${summaryOf(traced)}.`;
}

function Particulars({ unit, active }: { unit: UnitView; active: Seat | null }) {
  const { id, seat, health, ap } = unit;
  return (
    <div class="particulars">
      <strong>{tagOf(id)}</strong>
      <p>{conditionOf(unit)}</p>
      {health > 0 && (
        <p>
          {seat !== active && "Next turn: "}
          <b>{sumOf(unit)}</b>
          {seat === active && `, ${ap.left} left`}
        </p>
      )}
    </div>
  );
}

export function Stage({ view, latest, guide, play }: StageProps<"tactics">): VNode {
  const { board, active } = stateOf(view);
  const acting = view !== latest;
  const moment = usePlayback(view, latest);
  const plan = acting ? null : planOf(view);
  const place = placeFor(view.you === "b");
  const pointing = { view, guide, plan, place, play };
  const inspected = inspectedIn(view, plan);
  const formation = play || picks.value.formation ? formationOf(view).hexes : [];

  useLayoutEffect(
    () => () => {
      picks.value = {};
    },
    [],
  );

  const last = moment.traced.at(-1);
  const followed = plan?.unit ?? moment.units.find(({ id }) => id === (last?.target ?? last?.unit));
  const steered = picks.value.pointed?.follow ? plan?.cursor : undefined;
  return (
    <div class="tactics">
      <div class="sides">
        {sidesOf(view).map((seat) => (
          <Banner key={seat} view={view} seat={seat} units={moment.units} />
        ))}
      </div>
      <Viewport
        radius={board.radius}
        subject={place(steered ?? followed?.at ?? formation[1] ?? { q: 0, r: 0 })}
        onTap={(point) => tapAt(pointing, point)}
        onKey={(event) => pressKey(pointing, event)}
      >
        <Board view={view} guide={guide} place={place} moment={moment} plan={plan} formation={formation} />
      </Viewport>
      <p class="caption">{captionOf({ view, guide }, moment, acting)}</p>
      {inspected && <Particulars unit={inspected} active={active} />}
    </div>
  );
}
