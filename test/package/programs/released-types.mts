// Uses every type that the first release's `tiltyard/client` exported, as a program of that time could. It must go on compiling.
import type * as T from "tiltyard/client";
import { commitmentOf, Match, memoryStore, Tiltyard, TiltyardError } from "tiltyard/client";

type Same<A, B> = [A] extends [B] ? ([B] extends [A] ? (0 extends 1 & A ? false : true) : false) : false;
type Assert<_ extends true> = never;

export type Unions = [
  Assert<Same<T.GameId, "joust" | "arena" | "tactics">>,
  Assert<Same<T.Seat, "a" | "b">>,
  Assert<Same<T.MatchView["game"], T.GameId>>,
  Assert<Same<T.RulesetGuide["game"], T.GameId>>,
  Assert<Same<T.MatchView<"arena">["state"], T.GameState<"arena"> | null>>,
  Assert<Same<T.MatchView<"tactics">["loadout"], T.Loadout<"tactics"> | null>>,
  Assert<Same<T.RulesetGuide<"joust">["exampleLoadout"], T.Loadout<"joust">>>,
  Assert<Same<T.GameState<"joust">["score"]["a"], number>>,
  Assert<Same<Extract<T.ServerFrame, { type: "view" }>["view"], T.MatchView>>,
];

const store: T.Store = memoryStore();
const options: T.ClientOptions = { url: "http://127.0.0.1:8787", store };
const waiting: T.Waiting = { signal: AbortSignal.timeout(1000) };
const paging: T.Paging = { limit: 10 };
const loadout: T.LoadoutInput<"joust"> = { archetype: "duelist" };
const anyLoadout: T.LoadoutInput = loadout;
const level: T.Level = "novice";
const bracket: T.Bracket = "normalized";
// @ts-expect-error There is no such bracket.
const noBracket: T.Bracket = "wooden";

export class Subclass extends Tiltyard {
  current: Match | null = null;
}

export async function play(client: Tiltyard = new Tiltyard(options)): Promise<unknown[]> {
  const request: T.CreateMatch = { game: "joust", loadout: anyLoadout, opponent: { bot: level } };
  const match: Match = await client.createMatch(request);
  const step: T.StepView | null = await match.turn(waiting);
  const view: T.MatchView = await match.play("slow/coup-fort");
  const state: T.GameState | null = view.state;
  const own: T.Loadout | null = view.loadout;
  const transcript: T.Transcript = await match.transcript();
  const again: Match = await match.rematch();
  const frame: T.ClientFrame = { type: "input", step: 1, seq: 1, move: "guard" };
  const commitment: string = commitmentOf(match.id, 1, "a", { move: "slow/coup-fort", salt: "00" });
  const found: unknown = again;
  const narrowed: T.MatchView | null = found instanceof Match ? found.view : null;
  return [step, state, own, transcript, frame, commitment, narrowed];
}

export async function account(client: Tiltyard): Promise<unknown[]> {
  const me: T.Me = await client.me();
  const summaries: T.MatchSummary[] = me.matches;
  const profile: T.Profile = await client.player(me.id);
  const card: T.Card = profile;
  const cosmetics: T.Cosmetics = card.cosmetics;
  const history: T.Page<T.PastMatch> = await client.history(me.id, paging);
  const report: T.Predictability = await client.predictability("joust");
  const signIn: T.SignIn = await client.signInExternalPlayer("member-1", { name: "Ada" });
  return [summaries, cosmetics, history, report, signIn];
}

export async function rules(client: Tiltyard): Promise<unknown[]> {
  const change: T.RulesetRequest = { base: "classic", changes: {} };
  const guide: T.RulesetGuide = await client.storeRuleset(change);
  const request: T.SimulationRequest = { loadouts: { a: loadout, b: loadout }, moves: [] };
  const simulation: T.Simulation = await client.simulate(request);
  return [guide.game === "joust" && guide.exampleLoadout.archetype, simulation];
}

export async function climb(ladder: T.Ladder): Promise<unknown[]> {
  const request: T.TicketRequest = { ladder: "geared", loadout };
  const ticket: T.Ticket = await ladder.queue(request);
  const match: Match | null = await ladder.findMatch(request);
  const rungs: T.Page<T.Rung> = await ladder.page(ticket.bracket);
  const rank: T.Rank = await ladder.rank(bracket);
  const changes: T.Page<T.RatingChange> = await ladder.ratingHistory("me", bracket);
  return [match, rungs, rank, changes];
}

export async function organize(tournaments: T.Tournaments, keys: T.Keys, webhooks: T.Webhooks): Promise<unknown[]> {
  const request: T.TournamentRequest = { name: "Cup", format: "swiss" };
  const tournament: T.TournamentView = await tournaments.create(request);
  const entrant: T.EntrantView = await tournaments.enter(tournament.id, { loadout });
  const roster: T.Roster = await tournaments.uploadRoster(tournament.id, "name\nAda\n");
  const pairings: T.PairingView[] = tournament.pairings;
  const standings: T.StandingView[] = tournament.standings;
  const scopes: T.Scope[] = ["matches"];
  const key: T.NewApiKey = await keys.create({ name: "Club", scopes });
  const allKeys: T.Page<T.ApiKey> = await keys.list();
  const webhook: T.NewWebhook = await webhooks.create({ url: "https://example.com/hook" });
  const allWebhooks: T.Page<T.Webhook> = await webhooks.list();
  const deliveries: T.Page<T.Delivery> = await webhooks.deliveries(webhook.id);
  return [entrant, roster, pairings, standings, key, allKeys, allWebhooks, deliveries];
}

export function describe(error: unknown, problem: T.Problem, event: T.WebhookEvent): string {
  const code: T.ErrorCode | null = error instanceof TiltyardError ? error.code : null;
  return `${code === "step_closed"} ${problem.detail} ${event.type}`;
}

// Rulesets with four seats have types of their own.
export type TwoSeats = [
  Assert<Same<T.MatchView["you"], T.Seat | null>>,
  Assert<Same<keyof T.MatchView["seats"], T.Seat>>,
  Assert<Same<NonNullable<T.MatchView["result"]>["winner"], T.Seat | null>>,
  Assert<Same<T.StepView["seats"], T.Seat[]>>,
  Assert<Same<keyof T.Transcript["seats"], T.Seat>>,
  Assert<Same<T.PastMatch["seat"], T.Seat>>,
  Assert<Same<T.Me["matches"][number]["you"], T.Seat | null>>,
  Assert<Same<NonNullable<T.Simulation["step"]>["seats"], T.Seat[]>>,
  Assert<Same<T.GameState<"arena">["happenings"][number]["seat"], T.Seat>>,
];
