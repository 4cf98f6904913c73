import type { VNode } from "preact";

interface Props<Id extends string> {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  value: Id;
  options: (readonly [id: Id, name: string])[];
  disabled?: boolean;
  onChange(id: Id): void;
}

export function Select<Id extends string>({ label, hideLabel, value, options, disabled, onChange }: Props<Id>): VNode {
  return (
    <label>
      <span class={hideLabel ? "visually-hidden" : undefined}>{label}</span>
      <select value={value} disabled={disabled} onChange={(event) => onChange(event.currentTarget.value as Id)}>
        {options.map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
