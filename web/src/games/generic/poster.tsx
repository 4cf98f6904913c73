import type { VNode } from "preact";
import type { Livery } from "../../heraldry/livery.ts";
import { ArmsShield } from "../../heraldry/shield.tsx";

export function Poster({ livery, rival }: { livery: Livery; rival: Livery }): VNode {
  return (
    <div class="shields" aria-hidden="true">
      <ArmsShield arms={livery.tabard} />
      vs
      <ArmsShield arms={rival.tabard} />
    </div>
  );
}

export function Portrait({ livery }: { livery: Livery }): VNode {
  return (
    <div class="shields small">
      <ArmsShield arms={livery.tabard} />
    </div>
  );
}
