import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TournamentPreview, TournamentView } from "tiltyard/client";
import { ErrorNotice } from "../components/error-notice.tsx";
import { client } from "../state/client.ts";
import { PreviewDraw } from "./draw.tsx";

function CurrentPreview({ tournament }: { tournament: TournamentView }) {
  const [loaded, setLoaded] = useState<{ preview?: TournamentPreview; error?: unknown }>({});
  useEffect(() => {
    let isCurrent = true;
    client.tournaments.preview(tournament.id).then(
      (preview) => isCurrent && setLoaded({ preview }),
      (error) => isCurrent && setLoaded({ error }),
    );
    return () => {
      isCurrent = false;
    };
  }, [tournament.version]);
  if (loaded.error) return <ErrorNotice error={loaded.error} />;
  if (!loaded.preview) return <p class="loading">Loading…</p>;
  return <PreviewDraw tournament={tournament} preview={loaded.preview} />;
}

/** It is fetched only on request, because each new entry makes the server pair the whole field again. */
export function Preview({ tournament }: { tournament: TournamentView }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? "Hide the preview" : "Preview the pairings"}
      </button>
      {isOpen && <CurrentPreview tournament={tournament} />}
    </>
  );
}
