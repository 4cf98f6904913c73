import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { storedSignal } from "../../state/local-storage.ts";
import { HEX_WIDTH, type Point, ROW_HEIGHT } from "./geometry.ts";

const zoomed = storedSignal("tactics-zoom", false);

interface Props {
  radius: number;
  /** What to bring to the middle while zoomed in. */
  focus: Point;
  onTap(point: Point): void;
  onKey(event: KeyboardEvent): void;
  children: ComponentChildren;
}

/** The box that holds the board. Zoomed in, it scrolls like any other, so a finger can pan it. */
export function Viewport({ radius, focus: [x, y], onTap, onKey, children }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const svg = useRef<SVGSVGElement>(null);
  const [across, down] = [radius * HEX_WIDTH + 14, radius * ROW_HEIGHT + 20];
  const toScreen = () => svg.current?.getScreenCTM() ?? undefined;

  useLayoutEffect(() => {
    if (!box.current) return;
    const { left, top, width, height } = box.current.getBoundingClientRect();
    const seen = new DOMPoint(x, y).matrixTransform(toScreen());
    box.current.scrollBy(seen.x - left - width / 2, seen.y - top - height / 2);
  }, [x, y, zoomed.value]);

  function tap({ clientX, clientY }: MouseEvent) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(toScreen()?.inverse());
    onTap([point.x, point.y]);
  }

  return (
    <div class="viewport">
      <button
        type="button"
        aria-label={zoomed.value ? "Zoom out" : "Zoom in"}
        onClick={() => {
          zoomed.value = !zoomed.value;
        }}
      >
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={`M15 15l6 6M10 3a7 7 0 1 0 .1 0M7 10h6${zoomed.value ? "" : "M10 7v6"}`} />
        </svg>
      </button>
      <div
        ref={box}
        class={zoomed.value ? "zoomed" : undefined}
        role="application"
        aria-label="The board. In your turn, the arrow keys choose a hex, and Enter moves there or picks its unit."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
        tabIndex={0}
        onClick={tap}
        onKeyDown={onKey}
      >
        <svg ref={svg} class="hexes" viewBox={`${-across} ${-down} ${2 * across} ${2 * down}`} aria-hidden="true">
          {children}
        </svg>
      </div>
    </div>
  );
}
