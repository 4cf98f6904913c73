import { keyRoutes } from "../keys/routes.ts";
import { ladderRoutes } from "../ladders/routes.ts";
import { moveRoutes } from "../matches/move-routes.ts";
import { matchRoutes } from "../matches/routes.ts";
import { accountRoutes } from "../players/account-routes.ts";
import { catalogueRoutes } from "../players/heraldry-routes.ts";
import { playerRoutes } from "../players/routes.ts";
import { rulesetRoutes } from "../rulesets/routes.ts";
import { simulationRoutes } from "../rulesets/simulation-routes.ts";
import { entrantRoutes } from "../tournaments/entrant-routes.ts";
import { sheetRoutes } from "../tournaments/export-routes.ts";
import { tournamentRoutes } from "../tournaments/routes.ts";
import { webhookRoutes } from "../webhooks/routes.ts";
import type { Route } from "./route.ts";
import { serverRoutes } from "./server-routes.ts";

/** By the heading that each has in the reference. */
export const ROUTES: Record<string, Route[]> = {
  Players: playerRoutes,
  Accounts: accountRoutes,
  Matches: matchRoutes,
  Moves: moveRoutes,
  Ladder: ladderRoutes,
  Keys: keyRoutes,
  Webhooks: webhookRoutes,
  Tournaments: [...tournamentRoutes, ...entrantRoutes, ...sheetRoutes],
  Rulesets: [...rulesetRoutes, ...simulationRoutes],
  Catalogue: catalogueRoutes,
  Server: serverRoutes,
};
