import type { TournamentView } from "../../api/tournaments.ts";
import type { Ctx } from "../http/context.ts";
import { type Route, route } from "../http/route.ts";
import { configFor, readTournament } from "./commands.ts";
import { unusedLinkUrls } from "./sign-in-links.ts";
import { writeCsv } from "./spreadsheets/export.ts";

type Cell = string | number | null;

function download(c: Ctx, name: string, header: string[], rows: Cell[][]): Response {
  const headers = {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${name}.csv"`,
  };
  return c.body(writeCsv(header, rows), 200, headers);
}

/** Columns that only the format `groups` has. */
function forGroups<T extends Cell>(format: TournamentView["format"], cells: T[]): T[] {
  return format === "groups" ? cells : [];
}

const entrants = route(
  {
    name: "exportEntrants",
    method: "get",
    path: "/v1/tournaments/{id}/entrants.csv",
    summary: "Export the entrants as CSV, with their unused sign-in links",
    who: ["key"],
    scope: "tournaments",
    csv: "out",
  },
  async ({ c, env, caller, params }) => {
    const { id } = await configFor(env, caller, params.id);
    const all = (await readTournament(env, caller, id)).entrants;
    const links = await unusedLinkUrls(
      c,
      id,
      all.map(({ player }) => player.id),
    );
    const rows = all.map(({ player, seed, ref, status }) => [
      player.id,
      player.name,
      seed,
      ref ?? null,
      status,
      links.get(player.id) ?? null,
    ]);
    return download(c, "entrants", ["player", "name", "seed", "ref", "status", "link"], rows);
  },
);

const standings = route(
  {
    name: "exportStandings",
    method: "get",
    path: "/v1/tournaments/{id}/standings.csv",
    summary: "Export the standings as CSV, with refs for the organizer",
    csv: "out",
  },
  async ({ c, env, caller, params }) => {
    const { format, standings: all } = await readTournament(env, caller, params.id);
    const rows = all.map(({ rank, player, ref, wins, losses, draws, points, buchholz, group }) => [
      ...[rank, player.id, player.name, ref ?? null],
      ...[wins, losses, draws, points, buchholz],
      ...forGroups(format, [group?.number ?? null, group?.rank ?? null]),
    ]);
    const header = ["rank", "player", "name", "ref", "wins", "losses", "draws", "points", "buchholz"];
    return download(c, "standings", [...header, ...forGroups(format, ["group", "group rank"])], rows);
  },
);

function pairingRows({ format, entrants, pairings }: TournamentView): Cell[][] {
  const byId = new Map(entrants.map((entrant) => [entrant.player.id, entrant]));
  const who = (id: string | null): Cell[] => [
    id,
    byId.get(id ?? "")?.player.name ?? null,
    byId.get(id ?? "")?.ref ?? null,
  ];
  return pairings.map(({ id, side, round, group, a, b, score, winner, decision, matchIds }) => [
    ...[id, side, round, ...who(a), ...who(b), score.a, score.b],
    ...[...who(winner), decision, matchIds.join(" ")],
    ...forGroups(format, [group ?? null]),
  ]);
}

const pairings = route(
  {
    name: "exportPairings",
    method: "get",
    path: "/v1/tournaments/{id}/pairings.csv",
    summary: "Export the pairings and results as CSV, with refs for the organizer",
    csv: "out",
  },
  async ({ c, env, caller, params }) => {
    const tournament = await readTournament(env, caller, params.id);
    const who = (role: string) => [role, `${role} name`, `${role} ref`];
    const header = [
      "pairing",
      "side",
      "round",
      ...who("a"),
      ...who("b"),
      "a wins",
      "b wins",
      ...who("winner"),
      "decision",
      "matches",
      ...forGroups(tournament.format, ["group"]),
    ];
    return download(c, "pairings", header, pairingRows(tournament));
  },
);

export const exportRoutes: Route[] = [entrants, standings, pairings];
