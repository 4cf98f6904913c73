import { useErrorBoundary } from "preact/hooks";
import type { GameId } from "tiltyard/client";
import type { Loadout, MatchView, RulesetGuide } from "../api-types.ts";
import { lookUp } from "../format.ts";
import { hostedGame } from "../state/catalog.ts";
import { arena } from "./arena/index.ts";
import type { DedicatedScreens, GameScreens } from "./contract.ts";
import { genericScreens } from "./generic/index.ts";
import { joust } from "./joust/index.ts";
import { tactics } from "./tactics/index.ts";

const BY_GAME: { [Id in GameId]: DedicatedScreens<Id> } = { joust, tactics, arena };

/** The games whose dedicated screens have thrown since the page was loaded. */
const crashed = new Set<string>();

function writtenFor(game: string): DedicatedScreens | undefined {
  return lookUp(BY_GAME as unknown as Record<string, DedicatedScreens>, game);
}

/** The game's dedicated screens, if the page has some that fit this ruleset and match. */
export function dedicatedScreens(guide: RulesetGuide, view?: MatchView): DedicatedScreens | null {
  const screens = writtenFor(guide.game);
  if (!screens || crashed.has(guide.game)) return null;
  const hostedVersion = hostedGame(guide.game)?.version ?? 0;
  const fits =
    screens.versions.includes(hostedVersion) &&
    screens.versions.includes(view?.gameVersion ?? hostedVersion) &&
    screens.rulesetFields.every((field) => field in guide);
  return fits ? screens : null;
}

/**
 * The screens to show a game with. Use them only in child components: if one throws, this switches to the generic
 * screens. That happens when a studio changes a built-in game's views and keeps its version.
 */
export function useScreens(guide: RulesetGuide, view?: MatchView): GameScreens {
  useErrorBoundary((error) => {
    console.error(error);
    crashed.add(guide.game);
  });
  return dedicatedScreens(guide, view) ?? genericScreens(guide);
}

export function loadoutText(loadout: Loadout, guide: RulesetGuide): string {
  return (dedicatedScreens(guide) ?? genericScreens(guide)).describeLoadout(loadout, guide);
}

export function reasonPhrase(game: string, reason: string): string | undefined {
  return lookUp(writtenFor(game)?.reasons ?? {}, reason);
}
