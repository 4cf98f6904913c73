import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { ActionButton } from "../parts/action-button.tsx";
import { client } from "../state/session.ts";

/** Long enough for any browser to have begun the download. */
const KEEP_URL_MS = 60_000;

interface Props {
  event: TournamentView;
  sheet: "entrants" | "standings" | "pairings";
}

export function ExportButton({ event, sheet }: Props): VNode {
  async function download() {
    const csv = await client().tournaments.export(event.id, sheet);
    // Without the byte-order mark, Excel does not read it as UTF-8.
    const href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: `${event.name} ${sheet}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  }
  return <ActionButton label={`Export ${sheet}`} run={download} />;
}
