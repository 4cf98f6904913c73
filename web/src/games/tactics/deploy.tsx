import type { VNode } from "preact";
import type { MatchView } from "tiltyard/client";
import type { Hex } from "tiltyard/rules";
import { Prompt } from "../../components/headings.tsx";
import { displayName } from "../../format.ts";
import type { MovesProps } from "../contract.ts";
import { select, selection } from "./selection.ts";
import { stateOf } from "./state.ts";

function formationsOf(view: MatchView<"tactics">): [id: string, hexes: Hex[]][] {
  return Object.entries((view.you && stateOf(view).board.formations?.[view.you]) ?? {});
}

/** The selected formation. It has no hexes for a spectator, or after deployment. */
export function formationOf(view: MatchView<"tactics">): { id: string; hexes: Hex[] } {
  const all = formationsOf(view);
  const [id, hexes] = all.find(([each]) => each === selection.value.formation) ?? all[0] ?? ["", []];
  return { id, hexes };
}

export function Deploy({ view, guide, play }: MovesProps<"tactics">): VNode {
  const chosen = formationOf(view).id;
  function deploy() {
    select({ formation: chosen });
    play(chosen);
  }
  return (
    <>
      <Prompt>Choose a formation</Prompt>
      <fieldset class="picker">
        <legend>{view.you === "a" ? "You will act first." : "You will act second, and start dug in."}</legend>
        {formationsOf(view).map(([id]) => (
          <label key={id} class="choice">
            <input type="radio" name="formation" checked={id === chosen} onChange={() => select({ formation: id })} />
            <strong>{displayName(id, guide)}</strong>
          </label>
        ))}
      </fieldset>
      <button type="button" class="primary" onClick={deploy}>
        Deploy
      </button>
    </>
  );
}
