import type { Page, Paging } from "../api/common.ts";
import type { FeedPage } from "../api/feed.ts";
import type { LoadoutInputOf, RulesetGuideOf, RulesetPageOf, RulesetRequest } from "../api/games.ts";
import type { IdentitySignIn } from "../api/identities.ts";
import { LIMITS } from "../api/limits.ts";
import type { CreateMatchOf, MatchViewOf, PastMatch } from "../api/matches.ts";
import type { MeOf } from "../api/me.ts";
import type { BanRequest, Block, Report, ReportRequest } from "../api/moderation.ts";
import type { PlayerExport } from "../api/player-export.ts";
import type { Profile, ProfileChange, SignIn, SignUp } from "../api/players.ts";
import type { SimulationOf, SimulationRequestOf } from "../api/simulations.ts";
import type { Predictability } from "../rules/bots/predictability.ts";
import type { Game } from "../rules/game/contract.ts";
import type { AnySeat } from "../rules/game/seats.ts";
import { sha256Hex } from "../rules/referee/commitment.ts";
import type { SigningKey } from "../rules/referee/signature.ts";
import type { BuiltInGames } from "./built-in-types.ts";
import { Devices } from "./devices.ts";
import { hasCode, TiltyardError } from "./errors.ts";
import { eventPage, Feed, type FeedOptions, type FollowOptions } from "./feed.ts";
import { path } from "./http.ts";
import { Inventory } from "./inventory.ts";
import { Keys } from "./keys.ts";
import { Ladder } from "./ladder.ts";
import { Match } from "./match.ts";
import { newUuid } from "./random.ts";
import { type ClientOptions, Session } from "./session.ts";
import { Tournaments } from "./tournaments.ts";
import { Webhooks } from "./webhooks.ts";

/** A client for one player or one key. For a server with other games, write `new Tiltyard<typeof games>(…)`. */
export class Tiltyard<Games extends readonly Game[] = BuiltInGames> {
  readonly ladder: Ladder<Games[number]>;
  readonly tournaments: Tournaments<Games[number]>;
  readonly inventory: Inventory;
  readonly webhooks: Webhooks;
  readonly keys: Keys;
  readonly devices: Devices;
  private readonly session: Session;

  constructor(options: ClientOptions) {
    this.session = new Session(options);
    this.ladder = new Ladder(this.session);
    this.tournaments = new Tournaments(this.session);
    this.inventory = new Inventory(this.session);
    this.webhooks = new Webhooks(this.session);
    this.keys = new Keys(this.session);
    this.devices = new Devices(this.session);
  }

  /** Creates a guest account and signs in to it, replacing any current sign-in. */
  async signUp(guest: SignUp): Promise<Profile> {
    const signIn = await this.session.http.request<SignIn>("POST", "/v1/players", { body: guest, creates: true });
    await this.session.save(signIn.refreshToken, signIn);
    return signIn.player;
  }

  /** Signs in with a refresh token from elsewhere, such as another device. */
  async signIn(refreshToken: string): Promise<MeOf<Games[number]>> {
    await this.session.save(refreshToken, await this.session.tokenFor(refreshToken));
    return this.me();
  }

  /** Signs in with a roster's one-time link. If the reply is lost, the link still works on this device. */
  async signInWithLink(link: string): Promise<Profile> {
    // Only a request with the same Idempotency-Key gets a used link's sign-in again.
    const unanswered = this.session.storedValueFor<{ key: string }>(
      `link:${sha256Hex(link).slice(0, 16)}`,
      ({ key }) => (typeof key === "string" ? { key } : null),
    );
    const { key } = (await unanswered.read()) ?? { key: newUuid() };
    await unanswered.write({ key });
    const signIn = await this.session.http
      .request<SignIn>("POST", "/v1/sign-in-links", { body: { code: link }, creates: true, idempotencyKey: key })
      .catch(async (error) => {
        if (hasCode(error, "unauthenticated", "invalid_request")) await unanswered.clear();
        throw error;
      });
    await this.session.save(signIn.refreshToken, signIn);
    await unanswered.clear();
    return signIn.player;
  }

  /** Signs in with an OpenID Connect ID token, replacing any current sign-in. An unknown identity gets a new player. */
  async signInWithIdToken(request: IdentitySignIn): Promise<Profile> {
    const signIn = await this.session.http.request<SignIn>("POST", "/v1/identities", { body: request });
    await this.session.save(signIn.refreshToken, signIn);
    return signIn.player;
  }

  /** Lets an ID token's identity sign in as the current player. Fails with `identity_taken` if it is another's. */
  async linkIdToken(request: Pick<IdentitySignIn, "idToken" | "nonce">): Promise<Profile> {
    const refreshToken = await this.refreshToken();
    // Without a token, the server would sign in or create a player instead.
    if (!refreshToken) throw new TiltyardError("unauthenticated", "Nobody is signed in. Use signInWithIdToken.");
    const signIn = await this.session.request<SignIn>("POST", "/v1/identities", { body: request });
    await this.session.save(signIn.refreshToken, signIn, refreshToken);
    return signIn.player;
  }

  /** For a studio's own server, with an API key. Pass the refresh token to the player's app, which calls `signIn`. */
  signInExternalPlayer(externalId: string, player: SignUp): Promise<SignIn> {
    return this.session.request("PUT", path`/v1/external-players/${externalId}`, { body: player });
  }

  /** Whether the store holds a sign-in. */
  async isSignedIn(): Promise<boolean> {
    return (await this.session.current()) !== null;
  }

  /** The refresh token, to back up or to use on another device. It is the only way back into a guest's account. */
  async refreshToken(): Promise<string | null> {
    return (await this.session.current())?.refreshToken ?? null;
  }

  /** Forgets the sign-in on this device only. A guest who has not kept their refresh token cannot come back. */
  signOut(): Promise<void> {
    return this.session.clear();
  }

  /** Revokes every other device's sign-in. This one stays signed in, with a new refresh token. */
  async signOutEverywhere(): Promise<void> {
    const body = { refreshToken: await this.refreshToken() };
    const signIn = await this.session.request<SignIn>("POST", "/v1/players/me/sign-out", { body, creates: true });
    await this.session.save(signIn.refreshToken, signIn, body.refreshToken);
  }

  /** Deletes the account permanently. Unfinished matches are resigned. */
  async deleteAccount(): Promise<void> {
    const refreshToken = await this.refreshToken();
    await this.session.request("DELETE", "/v1/players/me");
    await this.session.clear(refreshToken);
  }

  /** All that the server holds about this player, with every page of their history and grants. */
  async exportAccount(): Promise<PlayerExport> {
    const page = (cursor?: string) =>
      this.session.request<PlayerExport>("GET", "/v1/players/me/export", { query: { cursor } });
    const all = await page();
    while (all.history.next !== null) {
      const { items, next } = (await page(all.history.next)).history;
      all.history = { items: [...all.history.items, ...items], next };
    }
    while (all.grants.next !== null) {
      const { items, next } = await this.inventory.ledger("me", { cursor: all.grants.next, limit: LIMITS.pageItems });
      all.grants = { items: [...all.grants.items, ...items], next };
    }
    return all;
  }

  /** Neither player can then challenge the other, and the ladder does not pair them. */
  block(playerId: string): Promise<void> {
    return this.session.request("PUT", path`/v1/players/me/blocks/${playerId}`);
  }

  unblock(playerId: string): Promise<void> {
    return this.session.request("DELETE", path`/v1/players/me/blocks/${playerId}`);
  }

  /** Everyone whom this player has blocked, newest first. */
  blocks(): Promise<Page<Block>> {
    return this.session.request("GET", "/v1/players/me/blocks");
  }

  /** Reports a player to the operator. */
  report(report: ReportRequest): Promise<Report> {
    return this.session.request("POST", "/v1/reports", { body: report, creates: true });
  }

  ban(playerId: string, terms?: BanRequest): Promise<void> {
    return this.session.request("PUT", path`/v1/players/${playerId}/ban`, { body: terms });
  }

  liftBan(playerId: string): Promise<void> {
    return this.session.request("DELETE", path`/v1/players/${playerId}/ban`);
  }

  /** A currently valid token, for opening your own WebSocket. */
  token(): Promise<string | null> {
    return this.session.bearer();
  }

  /** The profile, with unfinished matches and invitations. */
  me(): Promise<MeOf<Games[number]>> {
    return this.session.request("GET", "/v1/players/me");
  }

  /** Follows this player's invitations, turns, results and tournament calls, until `signal` aborts. */
  events(options: FollowOptions = {}): Feed {
    return new Feed(this.session, options);
  }

  /** One page of those events. With `after`, it waits up to `wait` seconds for the first. */
  eventPage(options: FeedOptions & { wait?: number } = {}): Promise<FeedPage> {
    return eventPage(this.session, options);
  }

  /** How predictable this player's moves are. A match is included moments after it ends. */
  predictability(game?: Games[number]["id"]): Promise<Predictability> {
    return this.session.request("GET", "/v1/players/me/predictability", { query: { game } });
  }

  changeProfile(change: ProfileChange): Promise<Profile> {
    return this.session.request("PATCH", "/v1/players/me", { body: change });
  }

  player(id: string): Promise<Profile> {
    return this.session.request("GET", path`/v1/players/${id}`);
  }

  /** A player's finished matches, newest first. */
  history(playerId: string, query: Paging = {}): Promise<Page<PastMatch>> {
    return this.session.request("GET", path`/v1/players/${playerId}/matches`, { query });
  }

  createMatch(match: CreateMatchOf<Games[number]>): Promise<Match<Games[number]>> {
    return this.toMatch(this.session.request("POST", "/v1/matches", { body: match, creates: true }));
  }

  /** With teams, `seat` chooses one of the free seats. */
  joinMatch(id: string, loadout?: LoadoutInputOf<Games[number]>, seat?: AnySeat): Promise<Match<Games[number]>> {
    return this.toMatch(this.session.request("POST", path`/v1/matches/${id}/join`, { body: { loadout, seat } }));
  }

  /** Resumes a match after a restart, or opens one to watch. */
  match(id: string): Promise<Match<Games[number]>> {
    return this.toMatch(this.session.request("GET", path`/v1/matches/${id}`));
  }

  rulesets(query: Paging = {}): Promise<RulesetPageOf<Games[number]>> {
    return this.session.request("GET", "/v1/rulesets", { query });
  }

  ruleset(id: string): Promise<RulesetGuideOf<Games[number]>> {
    return this.session.request("GET", path`/v1/rulesets/${id}`);
  }

  /** Stores a custom ruleset, which cannot be changed afterwards. Needs an API key. */
  storeRuleset(ruleset: RulesetRequest): Promise<RulesetGuideOf<Games[number]>> {
    return this.session.request("POST", "/v1/rulesets", { body: ruleset, creates: true });
  }

  /** Simulates a match from the given moves. Nothing is hidden, and nothing is stored. */
  simulate(simulation: SimulationRequestOf<Games[number]>): Promise<SimulationOf<Games[number]>> {
    return this.session.request("POST", "/v1/simulations", { body: simulation });
  }

  signingKeys(): Promise<Page<SigningKey & { current: boolean }>> {
    return this.session.request("GET", "/v1/signing-keys");
  }

  private async toMatch(view: Promise<MatchViewOf<Games[number]>>): Promise<Match<Games[number]>> {
    return Match.from(this.session, await view);
  }
}
