import type { Page, Paging } from "../api/common.ts";
import type { LoadoutInput, RulesetGuide, RulesetRequest } from "../api/games.ts";
import type { CreateMatch, MatchView, PastMatch } from "../api/matches.ts";
import type { Me } from "../api/me.ts";
import type { Profile, ProfileChange, SignIn, SignUp } from "../api/players.ts";
import type { Simulation, SimulationRequest } from "../api/simulations.ts";
import type { Predictability } from "../rules/bots/predictability.ts";
import type { GameId } from "../rules/games/index.ts";
import type { SigningKey } from "../rules/referee/signature.ts";
import { path } from "./http.ts";
import { Keys } from "./keys.ts";
import { Ladder } from "./ladder.ts";
import { Match } from "./match.ts";
import { type ClientOptions, Session } from "./session.ts";
import { Tournaments } from "./tournaments.ts";
import { Webhooks } from "./webhooks.ts";

/** One player's, or one key's, way into a server. */
export class Tiltyard {
  readonly ladder: Ladder;
  readonly tournaments: Tournaments;
  readonly webhooks: Webhooks;
  readonly keys: Keys;
  private readonly session: Session;

  constructor(options: ClientOptions) {
    this.session = new Session(options);
    this.ladder = new Ladder(this.session);
    this.tournaments = new Tournaments(this.session);
    this.webhooks = new Webhooks(this.session);
    this.keys = new Keys(this.session);
  }

  /** Makes a guest, and signs in as them in place of whoever was. */
  async signUp(guest: SignUp): Promise<Profile> {
    const signIn = await this.session.http.request<SignIn>("POST", "/v1/players", { body: guest, creates: true });
    await this.session.keep(signIn.refreshToken, signIn);
    return signIn.player;
  }

  /** Signs in with a refresh token from elsewhere, such as another device. */
  async signIn(refreshToken: string): Promise<Me> {
    await this.session.keep(refreshToken, await this.session.tokenFor(refreshToken));
    return this.me();
  }

  /** Signs in with a roster's one-time link. */
  async signInWithLink(link: string): Promise<Profile> {
    const signIn = await this.session.http.request<SignIn>("POST", "/v1/sign-in-links", {
      body: { code: link },
      creates: true,
    });
    await this.session.keep(signIn.refreshToken, signIn);
    return signIn.player;
  }

  /** For a studio's own server, with its key. Hand the refresh token to the player's app, for `signIn`. */
  signInExternalPlayer(externalId: string, player: SignUp): Promise<SignIn> {
    return this.session.request("PUT", path`/v1/external-players/${externalId}`, { body: player });
  }

  /** Whether the store holds a sign-in. */
  async isSignedIn(): Promise<boolean> {
    return (await this.session.current()) !== null;
  }

  /** The only way back into a guest's account, for a backup or another device. */
  async refreshToken(): Promise<string | null> {
    return (await this.session.current())?.refreshToken ?? null;
  }

  /** Forgets the sign-in on this device only. A guest who has not kept their refresh token cannot come back. */
  signOut(): Promise<void> {
    return this.session.forget();
  }

  /** Revokes every other device's sign-in. This one stays signed in, with a new refresh token. */
  async signOutEverywhere(): Promise<void> {
    const body = { refreshToken: await this.refreshToken() };
    const signIn = await this.session.request<SignIn>("POST", "/v1/players/me/sign-out", { body, creates: true });
    await this.session.keep(signIn.refreshToken, signIn);
  }

  /** For good. Unfinished matches are resigned. */
  async deleteAccount(): Promise<void> {
    await this.session.request("DELETE", "/v1/players/me");
    await this.session.forget();
  }

  ban(playerId: string): Promise<void> {
    return this.session.request("PUT", path`/v1/players/${playerId}/ban`);
  }

  liftBan(playerId: string): Promise<void> {
    return this.session.request("DELETE", path`/v1/players/${playerId}/ban`);
  }

  /** A token that is good now, for a socket of your own. */
  token(): Promise<string | null> {
    return this.session.bearer();
  }

  /** The profile, with unfinished matches and invitations. */
  me(): Promise<Me> {
    return this.session.request("GET", "/v1/players/me");
  }

  /** How easy this player is to read. A match counts within moments of its end. */
  predictability(game?: GameId): Promise<Predictability> {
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

  createMatch(match: CreateMatch): Promise<Match> {
    return this.follow(this.session.request("POST", "/v1/matches", { body: match, creates: true }));
  }

  joinMatch(id: string, loadout?: LoadoutInput): Promise<Match> {
    return this.follow(this.session.request("POST", path`/v1/matches/${id}/join`, { body: { loadout } }));
  }

  /** Takes up a match again after a restart, or watches one. */
  match(id: string): Promise<Match> {
    return this.follow(this.session.request("GET", path`/v1/matches/${id}`));
  }

  rulesets(query: Paging = {}): Promise<Page<RulesetGuide>> {
    return this.session.request("GET", "/v1/rulesets", { query });
  }

  ruleset(id: string): Promise<RulesetGuide> {
    return this.session.request("GET", path`/v1/rulesets/${id}`);
  }

  /** For a key. It cannot be changed afterwards. */
  storeRuleset(ruleset: RulesetRequest): Promise<RulesetGuide> {
    return this.session.request("POST", "/v1/rulesets", { body: ruleset, creates: true });
  }

  /** Plays the moves given, with nothing hidden and nothing stored. */
  simulate(simulation: SimulationRequest): Promise<Simulation> {
    return this.session.request("POST", "/v1/simulations", { body: simulation });
  }

  signingKeys(): Promise<Page<SigningKey & { current: boolean }>> {
    return this.session.request("GET", "/v1/signing-keys");
  }

  private async follow(view: Promise<MatchView>): Promise<Match> {
    return Match.from(this.session, await view);
  }
}
