import type { VNode } from "preact";
import type { Card } from "tiltyard/client";
import { type Arms, liveryOf } from "./livery.ts";
import { type ArmsShape, PaintedArms } from "./painted-arms.tsx";

export const SHIELD_SHAPE: ArmsShape = {
  outline: "M1 1h28v15c0 9-7 15-14 18C8 31 1 25 1 16z",
  box: [1, 1, 28, 33],
  charges: [[5, 5, 20]],
};

export function ArmsShield({ arms }: { arms: Arms }): VNode {
  return (
    <svg class="shield" viewBox="0 0 30 35" aria-hidden="true">
      <PaintedArms arms={arms} shape={SHIELD_SHAPE} />
    </svg>
  );
}

export function Shield({ player }: { player: Pick<Card, "id" | "cosmetics"> }): VNode {
  return <ArmsShield arms={liveryOf(player).tabard} />;
}
