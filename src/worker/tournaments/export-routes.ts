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
    const rows = (await readTournament(env, caller, params.id)).standings.map(
      ({ rank, player, ref, wins, losses, draws, points, buchholz }) => [
        ...[rank, player.id, player.name, ref ?? null],
        ...[wins, losses, draws, points, buchholz],
      ],
    );
    return download(
      c,
      "standings",
      ["rank", "player", "name", "ref", "wins", "losses", "draws", "points", "buchholz"],
      rows,
    );
  },
);

function pairingRows({ entrants, pairings }: TournamentView): Cell[][] {
  const byId = new Map(entrants.map((entrant) => [entrant.player.id, entrant]));
  const who = (id: string | null): Cell[] => [
    id,
    byId.get(id ?? "")?.player.name ?? null,
    byId.get(id ?? "")?.ref ?? null,
  ];
  return pairings.map(({ id, side, round, a, b, score, winner, decision, matchIds }) => [
    ...[id, side, round, ...who(a), ...who(b), score.a, score.b],
    ...[...who(winner), decision, matchIds.join(" ")],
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
    ];
    return download(c, "pairings", header, pairingRows(await readTournament(env, caller, params.id)));
  },
);

export const exportRoutes: Route[] = [entrants, standings, pairings];
