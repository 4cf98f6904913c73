import type { LadderView, SeasonView } from "../../api/ladder-settings.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { Ladder } from "../../rules/ladder/ladders.ts";
import type { Season } from "../../rules/ladder/seasons.ts";

type Dated = Pick<Season, "number" | "startsAt" | "ruleset">;

const startOf = (season: Dated | undefined) => (season?.startsAt ? iso(season.startsAt) : null);

export function seasonView({ defaultRuleset }: Ladder, season: Dated, next: Dated | undefined): SeasonView {
  const { number, ruleset } = season;
  return { number, ruleset: ruleset ?? defaultRuleset, startsAt: startOf(season), endsAt: startOf(next) };
}

export function ladderView(ladder: Ladder): LadderView {
  const { id, name, game, brackets, gear, options, carryOver, seasonDays, minOpponentMatches, closed } = ladder;
  const { number, ruleset, startsAt, endsAt } = seasonView(ladder, ladder.season, ladder.nextSeason);
  return {
    id,
    name,
    game: game.id,
    ruleset,
    season: number,
    seasonStartsAt: startsAt,
    seasonEndsAt: endsAt,
    brackets,
    gear,
    options,
    carryOver,
    seasonDays,
    minOpponentMatches,
    closed,
  };
}
