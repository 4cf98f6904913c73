import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { MatchView, Seat } from "tiltyard/client";
import { Player } from "../../components/player-link.tsx";
import { counted, nameOf } from "../../format.ts";
import { liveryOf } from "../../heraldry/livery.ts";
import { playerAt, rivalOf, sidesOf } from "../../match/seats.ts";
import type { Sight, StageProps } from "../contract.ts";
import { exchangesOf } from "./exchanges.ts";
import { attacksOf, declarationsOf, harderIn, outcomeOf, readsOf } from "./narration.ts";
import { type Actor, Scene } from "./scene.tsx";
import { exchangesIn, figure, stateOf } from "./state.ts";

function actorAt(view: MatchView<"joust">, seat: Seat): Actor {
  const { passes, rounds } = stateOf(view);
  const [pass, round] = [passes.at(-1), rounds.at(-1)];
  const livery = liveryOf(playerAt(view, seat));
  if (round?.winner === rivalOf(seat)) {
    return { livery, fate: view.result?.winner === round.winner ? "fallen" : "shaken" };
  }
  if (round || !pass || harderIn(pass) !== rivalOf(seat)) return { livery };
  return { livery, fate: pass.unseated ? "fallen" : "shaken" };
}

function Banner({ view, guide, seat }: Sight<"joust"> & { seat: Seat }) {
  const { riders, score, hits, rounds } = stateOf(view);
  const { archetype, stamina, stats } = riders[seat];
  const { below } = guide.fatigue;
  const start = stats?.stamina ?? 0;
  const tired = stamina !== undefined && stamina < ("stamina" in below ? below.stamina : below.shareOfStart * start);
  return (
    <div class="banner">
      <Player player={playerAt(view, seat)} />
      <p>
        <strong class="score">{rounds.length > 0 ? counted(hits[seat], "hit") : figure(score[seat])}</strong>
        <small>{nameOf(archetype, guide)}</small>
      </p>
      <div class={`bar ${stamina === undefined ? "unknown" : tired ? "low" : "good"}`}>
        <span style={{ width: `${stamina === undefined ? 0 : Math.min(100, (100 * stamina) / start)}%` }} />
      </div>
      <small>
        Stamina {stamina ?? "hidden"}
        {tired && (stamina === 0 ? ", spent" : ", tiring")}
      </small>
    </div>
  );
}

function Herald(sight: Sight<"joust">) {
  const last = exchangesOf(sight.view).at(-1);
  const declarations = declarationsOf(sight);
  if (declarations) return <p>{declarations}</p>;
  if (!last) return <p>The riders take their places for {counted(sight.guide.passes, "pass", "passes")}.</p>;
  const reads = readsOf(last, sight);
  return (
    <>
      <p>
        <strong>
          {last.title}: {outcomeOf(last, sight)}
        </strong>{" "}
        {attacksOf(last, sight)}
      </p>
      {reads && <p class="read">{reads}</p>}
    </>
  );
}

export function Stage({ view, latest, guide }: StageProps<"joust">): VNode {
  const [near, far] = sidesOf(view);
  const exchanges = exchangesIn(latest);
  // What happened before the page was opened is not acted out again.
  const atFirst = useRef(exchanges).current;
  return (
    <>
      <div class="banners">
        <Banner view={view} guide={guide} seat={near} />
        <Banner view={view} guide={guide} seat={far} />
      </div>
      <Scene
        near={actorAt(latest, near)}
        far={actorAt(latest, far)}
        onFoot={stateOf(latest).rounds.length > 0}
        take={exchanges > atFirst ? exchanges : undefined}
      />
      <div class="herald">
        <Herald view={view} guide={guide} />
      </div>
    </>
  );
}
