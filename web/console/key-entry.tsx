import type { VNode } from "preact";
import { Field } from "./parts/fields.tsx";
import { Form } from "./parts/form.tsx";
import { Heading } from "./parts/layout.tsx";
import { openWith } from "./state/session.ts";

export function KeyEntry(): VNode {
  return (
    <div class="narrow card stack">
      <Heading title="Enter your key" />
      <p>An organizer's key runs events. The operator key looks after players, reports, ladders and keys.</p>
      <Form submit="Open the console" onSubmit={(values) => openWith(values.required("key"))}>
        <Field
          name="key"
          label="Key"
          type="password"
          required
          hint="It is kept only in this tab's memory, so a reload asks for it again."
        />
      </Form>
    </div>
  );
}
