import type { VNode } from "preact";
import type { RulesetGuide } from "tiltyard/client";
import { plural } from "../../format.ts";

export function HowToPlay({ guide }: { guide: RulesetGuide<"joust"> }): VNode {
  return (
    <ol class="how-to-play">
      <li>
        <strong>Choose in secret.</strong> Each pass, pick a speed and an attack. An attack that beats your rival's
        gains {guide.accuracy.counter} accuracy, and theirs loses as much.
      </li>
      <li>
        <strong>Shift, if you can.</strong> With enough control you see what they declared, and may pay stamina to
        change your attack. Riding slowly helps.
      </li>
      <li>
        <strong>Spare your stamina.</strong> Every attack costs some, and a tired rider hits softly. If both run out in
        the melee, it ends in exhaustion: the most hits win, and then the higher score.
      </li>
      <li>
        <strong>Win.</strong> The higher score after {plural(guide.passes, "pass", "passes")} takes it. Hit far harder
        than your rival and they fall, and swords settle the matter.
      </li>
    </ol>
  );
}
