import type { TournamentView } from "tiltyard/client";
import type { RulesetGuide } from "../api-types.ts";
import { type Load, useLoad } from "../components/loading.tsx";
import { loadGuide } from "../state/catalog.ts";
import { noteTournamentView } from "../state/check-ins.ts";
import { client, retryUntilAnswered } from "../state/client.ts";

export interface FollowedTournament {
  tournament: TournamentView;
  guide: RulesetGuide;
}

/** Follows a tournament while the component is mounted, even once it has finished, since a ruling can change it. */
export function useTournament(id: string): Load<FollowedTournament> {
  return useLoad<FollowedTournament>(async (signal, show) => {
    let tournament = await client.tournaments.get(id);
    let guide = await loadGuide(tournament);
    show({ tournament, guide });
    await retryUntilAnswered(async () => {
      for await (tournament of client.tournaments.watch(id, { signal, followRulings: true })) {
        // The organizer can change the ruleset before the start.
        if (tournament.ruleset !== guide.id) guide = await loadGuide(tournament);
        noteTournamentView(tournament);
        show({ tournament, guide });
      }
    });
    return { tournament, guide };
  });
}
