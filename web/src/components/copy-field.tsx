import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

export function CopyField({ label, text }: { label: string; text: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied.");
    } catch {
      // There is no clipboard over plain HTTP, as on a home network.
      setOutcome("It is selected: copy it from the field.");
    }
  }
  return (
    <div>
      <div class="with-button">
        <label>
          {label}
          <input ref={field} readOnly value={text} />
        </label>
        <button type="button" onClick={copy}>
          Copy
        </button>
      </div>
      <small role="status">{outcome}</small>
    </div>
  );
}
