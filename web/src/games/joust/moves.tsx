import type { VNode } from "preact";
import type { RulesetGuide } from "tiltyard/client";
import { Prompt } from "../../components/headings.tsx";
import { displayName, percent, plural, signed } from "../../format.ts";
import { seatName, sidesOf } from "../../match/seats.ts";
import { storedSignal } from "../../state/local-storage.ts";
import type { MovesProps } from "../contract.ts";
import { rowsOf, stateOf } from "./state.ts";

type Attack = Omit<RulesetGuide<"joust">["joustAttacks"]["coup-fort"], "beats"> & { beats: string[] };

const speed = storedSignal("speed", "standard");

interface CardProps {
  guide: RulesetGuide<"joust">;
  title: string;
  attack: Attack;
  /** Paid on top of the attack's own cost. */
  shift?: { stamina: number; initiative: number };
  edge?: number;
  onClick(): void;
}

function AttackCard({ guide, title, attack, shift, edge, onClick }: CardProps) {
  return (
    <button type="button" class={`attack ${attack.stance}`} onClick={onClick}>
      <strong>{title}</strong>
      <span class="cost">
        {signed(attack.stamina + (shift?.stamina ?? 0))} stamina
        <span>{shift ? ` ${signed(shift.initiative)} initiative` : ` ${attack.stance}`}</span>
      </span>
      <span class="effects">
        {(["momentum", "control", "guard"] as const).map((stat) => (
          <span key={stat}>
            <b>{signed(attack[stat])}</b> {stat}{" "}
          </span>
        ))}
      </span>
      <span>Beats {attack.beats.map((id) => displayName(id, guide)).join(", ") || "nothing"}</span>
      {attack.penetration > 0 && <span>Ignores {percent(attack.penetration)} of their guard</span>}
      {edge ? (
        <span class={edge > 0 ? "tag good" : "tag bad"}>{edge > 0 ? "Counters theirs" : "Countered"}</span>
      ) : null}
    </button>
  );
}

function Declare({ view, guide, play }: MovesProps<"joust">) {
  return (
    <>
      <Prompt>{`Pass ${stateOf(view).passes.length + 1} of ${guide.passes}`}</Prompt>
      <fieldset class="speeds">
        <legend>Set your speed, then pick an attack to charge</legend>
        {rowsOf(guide.speeds).map(([id, row]) => (
          <label key={id} class="choice">
            <input
              type="radio"
              name="speed"
              checked={speed.value === id}
              onChange={() => {
                speed.value = id;
              }}
            />
            <strong>{displayName(id, guide)}</strong>
            {(["momentum", "control", "initiative", "stamina"] as const)
              .filter((stat) => row[stat] !== 0)
              .map((stat) => (
                <small key={stat}>
                  {signed(row[stat])} {stat}
                </small>
              ))}
          </label>
        ))}
      </fieldset>
      <div class="attacks">
        {rowsOf(guide.joustAttacks).map(([id, attack]) => (
          <AttackCard
            key={id}
            guide={guide}
            title={displayName(id, guide)}
            attack={attack}
            onClick={() => play(`${speed.value}/${id}`)}
          />
        ))}
      </div>
    </>
  );
}

function Shift({ view, guide, step, play }: MovesProps<"joust">) {
  const { current } = stateOf(view);
  if (!current) return null;
  const [near, far] = sidesOf(view);
  const [own, theirs] = [current[near], current[far]];
  const attacks = guide.joustAttacks;
  const card = (id: typeof own.attack) => {
    const holds = id === own.declared;
    const shift =
      attacks[id].stance === attacks[own.declared].stance ? guide.shift.sameStance : guide.shift.crossStance;
    return (
      <AttackCard
        key={id}
        guide={guide}
        title={holds ? `Hold ${displayName(id, guide)}` : displayName(id, guide)}
        attack={attacks[id]}
        shift={holds ? undefined : shift}
        edge={Number(attacks[id].beats.includes(theirs.attack)) - Number(attacks[theirs.attack].beats.includes(id))}
        onClick={() => play(holds ? "hold" : id)}
      />
    );
  };
  return (
    <>
      <Prompt>Hold, or shift?</Prompt>
      <p class="notice">
        {seatName(view, far)} {theirs.attack === theirs.declared ? "declared" : "has shifted to"}{" "}
        <strong>{displayName(`${theirs.speed}/${theirs.attack}`, guide)}</strong>
        {step.sealed ? ", and may shift at the same time as you." : "."}
      </p>
      <div class="attacks">
        {card(own.declared)}
        {rowsOf(attacks).map(([id]) => step.legal?.includes(id) && card(id))}
      </div>
    </>
  );
}

function Melee({ view, guide, play }: MovesProps<"joust">) {
  return (
    <>
      <Prompt>{`Melee, round ${stateOf(view).rounds.length + 1}`}</Prompt>
      <p class="muted">On foot now. It takes {plural(guide.melee.hitsToWin, "hit")} to win, or one critical blow.</p>
      <div class="attacks">
        {rowsOf(guide.meleeAttacks).map(([id, attack]) => (
          <AttackCard key={id} guide={guide} title={displayName(id, guide)} attack={attack} onClick={() => play(id)} />
        ))}
      </div>
    </>
  );
}

export function Moves(props: MovesProps<"joust">): VNode {
  if (props.step.name === "declare") return <Declare {...props} />;
  return props.step.name === "shift" ? <Shift {...props} /> : <Melee {...props} />;
}
