import type { Route } from "../route.ts";
import { accountRoutes } from "./accounts.ts";
import { catalogueRoutes } from "./catalogue.ts";
import { ladderRoutes } from "./ladder.ts";
import { matchRoutes } from "./matches.ts";
import { moveRoutes } from "./moves.ts";
import { playerRoutes } from "./players.ts";
import { serverRoutes } from "./server.ts";

/** By the heading that each has in the reference. */
export const ROUTES: Record<string, Route[]> = {
  Players: playerRoutes,
  Accounts: accountRoutes,
  Matches: matchRoutes,
  Moves: moveRoutes,
  Ladder: ladderRoutes,
  Catalogue: catalogueRoutes,
  Server: serverRoutes,
};
