// The fields of a form. Each keeps what is typed into it, and starts from `initial`.
import type { ComponentChildren, JSX, VNode } from "preact";
import { useId, useState } from "preact/hooks";

interface Labelled {
  name: string;
  label: string;
  hint?: string;
}

function Frame({ label, hint, children }: Omit<Labelled, "name"> & { children(props: object): ComponentChildren }) {
  const id = useId();
  return (
    <div class="field" data-label={label}>
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type InputProps = Pick<JSX.IntrinsicElements["input"], "required" | "min" | "max" | "step" | "onChange" | "onInput">;

interface FieldProps extends Labelled, InputProps {
  type?: "text" | "number" | "password" | "search" | "url";
  initial?: string | number | null;
}

export function Field({ label, hint, initial, ...input }: FieldProps): VNode {
  return (
    <Frame label={label} hint={hint}>
      {(props) => <input {...props} {...(input as object)} defaultValue={String(initial ?? "")} />}
    </Frame>
  );
}

export function TextArea({ name, label, hint, initial }: Labelled & { initial?: string | null }): VNode {
  return (
    <Frame label={label} hint={hint}>
      {(props) => <textarea {...props} name={name} rows={3} defaultValue={initial ?? ""} />}
    </Frame>
  );
}

/** A time as a `datetime-local` input takes it. */
function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function TimeField({ name, label, hint, initial }: Labelled & { initial?: string | null }): VNode {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <Frame label={label} hint={`${hint ?? ""} Time zone: ${zone}.`}>
      {(props) => (
        <input
          {...props}
          name={name}
          type="datetime-local"
          max="9999-12-31T23:59"
          defaultValue={initial ? localTime(initial) : ""}
        />
      )}
    </Frame>
  );
}

export type Option<Id extends string = string> = readonly [id: Id, name: string];

interface ChoiceProps<Id extends string> extends Labelled {
  options: readonly Option<Id>[];
  /** By default, the first option. */
  initial?: Id;
  onChange?(id: NoInfer<Id>): void;
}

export function Choice<Id extends string>({ name, label, hint, options, initial, onChange }: ChoiceProps<Id>): VNode {
  const [value, setValue] = useState(initial ?? options[0]?.[0]);
  function choose(id: Id) {
    setValue(id);
    onChange?.(id);
  }
  return (
    <Frame label={label} hint={hint}>
      {(props) => (
        <select {...props} name={name} value={value} onChange={(event) => choose(event.currentTarget.value as Id)}>
          {options.map(([id, text]) => (
            <option key={id} value={id}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Frame>
  );
}

interface CheckProps extends Labelled {
  initial?: boolean;
  value?: string;
  /** Makes it one of several, of which one must be chosen. */
  radio?: boolean;
}

export function Check({ name, label, hint, initial, value = "on", radio }: CheckProps): VNode {
  return (
    <label class="check" data-label={label}>
      <input type={radio ? "radio" : "checkbox"} name={name} value={value} required={radio} defaultChecked={initial} />
      <span>
        <bdi>{label}</bdi>
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

export function Group({ legend, children }: { legend: string; children: ComponentChildren }): VNode {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="fields">{children}</div>
    </fieldset>
  );
}
