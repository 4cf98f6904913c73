import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ArmouryProps } from "../contract.ts";

const indented = (loadout: unknown) => JSON.stringify(loadout, null, 2);

/** Edits a loadout as JSON. Only the server knows which loadouts the game accepts. */
export function Armoury({ guide, loadout, onChange }: ArmouryProps): VNode {
  const [text, setText] = useState(indented(loadout));
  const [syntaxError, setSyntaxError] = useState("");
  const field = useRef<HTMLTextAreaElement>(null);
  const errorId = useId();
  // The browser does not submit the form while this message is set.
  useLayoutEffect(() => field.current?.setCustomValidity(syntaxError), [syntaxError]);

  function edit(next: string) {
    setText(next);
    try {
      onChange(JSON.parse(next));
      setSyntaxError("");
    } catch (error) {
      setSyntaxError(`This is not valid JSON. ${(error as Error).message}`);
    }
  }

  return (
    <section class="card stack">
      <h2>Loadout</h2>
      <p>This is what you bring to a match. The server checks it when you save.</p>
      <label>
        Your loadout, as JSON
        <textarea
          ref={field}
          rows={10}
          autocapitalize="off"
          spellcheck={false}
          aria-invalid={syntaxError !== ""}
          aria-describedby={errorId}
          value={text}
          onInput={(event) => edit(event.currentTarget.value)}
        />
      </label>
      <p id={errorId} class="notice bad" hidden={!syntaxError}>
        {syntaxError}
      </p>
      <button type="button" onClick={() => edit(indented(guide.exampleLoadout))}>
        Use the standard loadout
      </button>
    </section>
  );
}
