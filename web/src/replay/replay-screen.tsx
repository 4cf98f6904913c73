import type { VNode } from "preact";
import type { Match, RulesetGuide } from "../api-types.ts";
import { Loaded, useLoad } from "../components/loading.tsx";
import type { DedicatedScreens } from "../games/contract.ts";
import { dedicatedScreens, useScreens } from "../games/index.ts";
import { hasStarted } from "../match/seats.ts";
import { loadGuide } from "../state/catalog.ts";
import { client } from "../state/client.ts";

interface Props {
  match: Match;
  guide: RulesetGuide;
}

function WithRules({ match, guide, game }: Props & { game: DedicatedScreens }) {
  const load = useLoad(async () => {
    const [{ verifyWithRules }, { Replay }] = await Promise.all([
      import("./verify-with-rules.ts"),
      import("./replay.tsx"),
    ]);
    return <Replay {...(await verifyWithRules(match, game.nothingHidden))} guide={guide} game={game} />;
  });
  return <Loaded from={load}>{(screen) => screen}</Loaded>;
}

function WithoutRules({ match, guide }: Props) {
  const load = useLoad(async () => {
    const [{ verifyWithoutRules }, { RecordedMoves }] = await Promise.all([
      import("./verify-without-rules.ts"),
      import("./recorded-moves.tsx"),
    ]);
    return <RecordedMoves view={match.view} guide={guide} transcript={await verifyWithoutRules(match)} />;
  });
  return <Loaded from={load}>{(screen) => screen}</Loaded>;
}

function LoadedReplay({ match, guide }: Props) {
  // If the dedicated screens throw, this renders again without them.
  useScreens(guide, match.view);
  // The page has the rules of the games that it has dedicated screens for. A retired match has no state to draw.
  const game = dedicatedScreens(guide, match.view);
  return game && match.view.state !== null ? (
    <WithRules match={match} guide={guide} game={game} />
  ) : (
    <WithoutRules match={match} guide={guide} />
  );
}

export function ReplayScreen({ id }: { id: string }): VNode {
  const load = useLoad(async () => {
    const match = await client.match(id);
    if (!match.over) throw new Error("This match is not over yet. Its replay will be here once it is.");
    if (!hasStarted(match.view)) throw new Error("This match ended before it began, so there is nothing to replay.");
    const guide = await loadGuide(match.view);
    await dedicatedScreens(guide, match.view)?.load?.();
    return { match, guide };
  });
  return <Loaded from={load}>{(loaded) => <LoadedReplay {...loaded} />}</Loaded>;
}
