import type { Match } from "../../referee/match.ts";
import { seatsIn } from "../seats.ts";
import type { CheckContext } from "./context.ts";
import { Problem, quote } from "./error.ts";
import { checkOutput } from "./schema-checks.ts";

/** Checks every viewer's view. Any position is also checked as finished, since a player can resign at any time. */
export function checkViews({ game }: CheckContext, { state, ending, seats }: Match): void {
  for (const finished of ending ? [true] : [false, true]) {
    for (const viewer of [...seatsIn(seats), null]) {
      const title = `The view for ${viewer ? `seat ${viewer}` : "a spectator"}${finished ? ", with finished true," : ""}`;
      const subject = { title, variable: "view", schemaName: "viewSchema" };
      checkOutput(game.viewSchema, game.view(state, viewer, finished), subject);
    }
  }
}

/** Checks the events since the spectator's view `before`, if there is one. Returns the view to pass next time. */
export function checkEvents({ game, monitor }: CheckContext, before: unknown, { state, ending }: Match): unknown {
  const events = Object.entries(game.events);
  if (events.length === 0) return undefined;
  const after = game.view(state, null, ending !== null);
  if (before === undefined) return after;
  for (const [type, { schema, between }] of events) {
    const method = `events[${quote(type)}].between`;
    const happened = monitor.call(method, { before, after }, () => between(before, after));
    if (!Array.isArray(happened)) throw new Problem(`${method} returned ${quote(happened)}. It must return an array.`);
    const subject = { title: `The data of the event ${quote(type)}`, variable: "data", schemaName: "its schema" };
    for (const data of happened) checkOutput(schema, data, subject);
  }
  return after;
}
