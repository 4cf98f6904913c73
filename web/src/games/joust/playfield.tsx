import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { MatchView, Seat } from "tiltyard/client";
import { PlayerLink } from "../../components/player-link.tsx";
import { displayName, plural } from "../../format.ts";
import { liveryOf } from "../../heraldry/livery.ts";
import { playerAt, rivalOf, sidesOf } from "../../match/seats.ts";
import type { MatchProps, PlayfieldProps } from "../contract.ts";
import { exchangesOf } from "./exchanges.ts";
import { attacksOf, declarationsOf, harderHitter, outcomeOf, readsOf } from "./narration.ts";
import { type Knight, Scene } from "./scene.tsx";
import { exchangeCount, formatAmount, stateOf } from "./state.ts";

function knightAt(view: MatchView<"joust">, seat: Seat): Knight {
  const { passes, rounds } = stateOf(view);
  const [pass, round] = [passes.at(-1), rounds.at(-1)];
  const livery = liveryOf(playerAt(view, seat));
  if (round?.winner === rivalOf(seat)) {
    return { livery, pose: view.result?.winner === round.winner ? "fallen" : "shaken" };
  }
  if (round || !pass || harderHitter(pass) !== rivalOf(seat)) return { livery };
  return { livery, pose: pass.unseated ? "fallen" : "shaken" };
}

function Banner({ view, guide, seat }: MatchProps<"joust"> & { seat: Seat }) {
  const { riders, score, hits, rounds, headStart } = stateOf(view);
  const { archetype, stamina, stats } = riders[seat];
  const { below } = guide.fatigue;
  const start = stats?.stamina ?? 0;
  const tired = stamina !== undefined && stamina < ("stamina" in below ? below.stamina : below.shareOfStart * start);
  return (
    <div class="banner">
      <PlayerLink player={playerAt(view, seat)} />
      <p>
        <strong class="score">{rounds.length > 0 ? plural(hits[seat], "hit") : formatAmount(score[seat])}</strong>
        <small>{displayName(archetype, guide)}</small>
      </p>
      <div class={`bar ${stamina === undefined ? "unknown" : tired ? "low" : "good"}`}>
        <span style={{ width: `${stamina === undefined ? 0 : Math.min(100, (100 * stamina) / start)}%` }} />
      </div>
      <small>
        Stamina {stamina ?? "hidden"}
        {tired && (stamina === 0 ? ", spent" : ", tiring")}
        {headStart?.[seat] ? ` · Head start ${headStart[seat]}` : ""}
      </small>
    </div>
  );
}

function Commentary(props: MatchProps<"joust">) {
  const last = exchangesOf(props.view).at(-1);
  const declarations = declarationsOf(props);
  if (declarations) return <p>{declarations}</p>;
  if (!last) return <p>The riders take their places for {plural(props.guide.passes, "pass", "passes")}.</p>;
  const reads = readsOf(last, props);
  return (
    <>
      <p>
        <strong>
          {last.title}: {outcomeOf(last, props)}
        </strong>{" "}
        {attacksOf(last, props)}
      </p>
      {reads && <p class="read">{reads}</p>}
    </>
  );
}

export function Playfield({ view, latest, guide }: PlayfieldProps<"joust">): VNode {
  const [near, far] = sidesOf(view);
  const exchanges = exchangeCount(latest);
  // Exchanges from before the page was opened are not animated.
  const exchangesOnOpening = useRef(exchanges).current;
  return (
    <>
      <div class="banners">
        <Banner view={view} guide={guide} seat={near} />
        <Banner view={view} guide={guide} seat={far} />
      </div>
      <Scene
        near={knightAt(latest, near)}
        far={knightAt(latest, far)}
        onFoot={stateOf(latest).rounds.length > 0}
        animationKey={exchanges > exchangesOnOpening ? exchanges : undefined}
      />
      <div class="commentary">
        <Commentary view={view} guide={guide} />
      </div>
    </>
  );
}
