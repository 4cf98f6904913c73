import type { Route } from "../route.ts";
import { catalogueRoutes } from "./catalogue.ts";
import { matchRoutes } from "./matches.ts";
import { moveRoutes } from "./moves.ts";
import { playerRoutes } from "./players.ts";
import { serverRoutes } from "./server.ts";

/** By the heading that each has in the reference. */
export const ROUTES: Record<string, Route[]> = {
  Players: playerRoutes,
  Matches: matchRoutes,
  Moves: moveRoutes,
  Catalogue: catalogueRoutes,
  Server: serverRoutes,
};
