// Each control follows its own pointer, so that two thumbs work at once.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { InputSender } from "./input-sender.ts";
import { isPending } from "./pending.ts";
import { type Control, keyOf } from "./skills.ts";
import type { Point } from "./state.ts";

const CENTRE: Point = { x: 0, y: 0 };
/** A touch within this share of the pad's radius means standing still. */
const DEAD_ZONE = 0.25;

export function Pad({ inputs }: { inputs: InputSender }): VNode {
  const [knob, setKnob] = useState(CENTRE);
  function moveKnob(to: Point) {
    setKnob(to);
    inputs.steer(to);
  }
  function follow({ currentTarget, pointerId, clientX, clientY }: PointerEvent) {
    const pad = currentTarget as Element;
    if (!pad.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = pad.getBoundingClientRect();
    const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
    const length = Math.hypot(x, y);
    moveKnob(length < (DEAD_ZONE * Math.min(width, height)) / 2 ? CENTRE : { x: x / length, y: y / length });
  }
  return (
    <svg
      class="pad"
      viewBox="-50 -50 100 100"
      role="img"
      aria-label="Walk: drag here, or use W, A, S and D or the arrow keys"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
      onPointerMove={follow}
      onLostPointerCapture={() => moveKnob(CENTRE)}
    >
      <circle r="49" />
      <path d="M-6-36l6-6 6 6M36-6l6 6-6 6M-6 36l6 6 6-6M-36-6l-6 6 6 6" />
      <circle class="knob" cx={26 * knob.x} cy={26 * knob.y} r="21" />
      <text x={26 * knob.x} y={26 * knob.y + 3.5}>
        WASD
      </text>
    </svg>
  );
}

interface HoldProps {
  inputs: InputSender;
  control: Control;
  /** CSS classes for the button's state. They never disable it. */
  classes?: string;
  children: ComponentChildren;
}

export function HoldButton({ inputs, control, classes, children }: HoldProps): VNode {
  return (
    <button
      type="button"
      class={classes}
      data-skill={control}
      data-pending={isPending(control) || undefined}
      aria-keyshortcuts={keyOf(control)}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        inputs.press(control);
      }}
      onLostPointerCapture={() => inputs.release(control)}
      onClick={(event) => {
        // Enter, Space and screen readers click with no pointer, and cannot hold.
        if (event.detail > 0 || (event as { pointerType?: string }).pointerType === "touch") return;
        if (control === "toward") return inputs.toggleClosing();
        inputs.press(control);
        inputs.release(control);
      }}
    >
      {children}
      <kbd>{keyOf(control)}</kbd>
    </button>
  );
}
