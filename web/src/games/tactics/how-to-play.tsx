import type { VNode } from "preact";
import type { RulesetGuide } from "tiltyard/client";
import { plural } from "../../format.ts";

export function HowToPlay({ guide }: { guide: RulesetGuide<"tactics"> }): VNode {
  const { ap, shoot, stun, psi, rally, turns } = guide;
  return (
    <ol class="how-to-play">
      <li>
        <strong>Spend action points.</strong> Each unit has {ap.base} AP a turn, and a move or an attack costs one. Tap
        a unit, then a lit hex, and tap again to go there. A dot marks a hex with an enemy in range.
      </li>
      <li>
        <strong>Shoot early, from cover.</strong> A shot carries {shoot.range} hexes and does {shoot.damage} damage,
        less {shoot.haste} for each AP already spent. A rock blocks sight, and stops {shoot.cover}% for whoever stands
        just behind it.
      </li>
      <li>
        <strong>Wear them down.</strong> Low health, morale and sanity each cost a unit 1 AP. Suppressing pins an enemy
        in place. A stun, as a first action within {stun.range} hexes, leaves it one weak action.
      </li>
      <li>
        <strong>Psi and rally.</strong> A unit with psi gear drains {psi.sanity} sanity from an enemy within {psi.range}{" "}
        hexes. Any unit can rally itself, or a friend within {rally.range}, for {rally.morale} morale. Rocks stop
        neither.
      </li>
      <li>
        <strong>Win.</strong> Put all three enemies out, or have more health after {plural(turns, "turn")}.
      </li>
    </ol>
  );
}
