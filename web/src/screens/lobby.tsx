import type { VNode } from "preact";
import type { AnySeat, CreateMatchOf, Level } from "tiltyard/client";
import type { Game } from "tiltyard/rules";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-browser-location";
import type { RulesetGuide } from "../api-types.ts";
import { ErrorNotice } from "../components/error-notice.tsx";
import { GameChoice } from "../components/game-choice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { RulesetChoice } from "../components/ruleset-choice.tsx";
import { RulesetList } from "../components/ruleset-list.tsx";
import { Select } from "../components/select.tsx";
import { labelOf, titled } from "../format.ts";
import type { GameScreens } from "../games/contract.ts";
import { useScreens } from "../games/index.ts";
import { type Arms, liveryOf } from "../heraldry/livery.ts";
import { Shield } from "../heraldry/shield.tsx";
import { type Action, useAction } from "../hooks/use-action.ts";
import { LadderQueue } from "../ladder/queue.tsx";
import { BOT_CLOCK, FRIEND_CLOCKS, type Pace } from "../match/clocks.ts";
import { clocksText } from "../match/terms.tsx";
import { loadRulesets, seatCount, teamsIn } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { storedSignal } from "../state/local-storage.ts";
import { chosenRuleset, loadoutFor } from "../state/preferences.ts";
import { noteSentLoadout } from "../state/sent-loadouts.ts";
import { ownCard, signUpIfNew } from "../state/session.ts";
import { OwnTournaments } from "../tournament/own-tournaments.tsx";
import { OutdatedLoadouts } from "./outdated-loadouts.tsx";
import { UnfinishedMatches } from "./unfinished-matches.tsx";

/** The arms are those that the server gives each bot. */
const BOTS: Record<Level, { manner: string; arms: Arms }> = {
  novice: { manner: "A gentle start", arms: { field: "vert", charge: "rose", chargeTincture: "argent" } },
  nash: { manner: "Plays the odds", arms: { field: "argent", pattern: "chequy", patternTincture: "azure" } },
  reader: { manner: "Learns as you play", arms: { field: "purpure", charge: "crescent", chargeTincture: "or" } },
  boss: { manner: "Remembers you", arms: { field: "sable", charge: "eagle", chargeTincture: "or" } },
};

const chosenLevel = storedSignal<Level>("bot", "novice");
const chosenPace = storedSignal<Pace>("pace", "live");
const chosenSide = storedSignal<AnySeat>("side", "a");

/** The first seat of each team that has a name. Teams without one are alike, so there is nothing to choose. */
function sidesIn(guide: RulesetGuide, game: GameScreens): [AnySeat, string][] {
  return teamsIn(guide).flatMap(([seat], index) => {
    const name = game.teamName?.(guide, index);
    return seat && name ? [[seat, name]] : [];
  });
}

function LobbyContent({ guides, game }: { guides: RulesetGuide[]; game: GameScreens }) {
  const [practice, challenge] = [useAction(), useAction()];
  const guide = chosenRuleset(guides);
  const loadout = loadoutFor(guide);
  const levels = guide.bots.filter((each) => each in BOTS);
  const level = levels.includes(chosenLevel.value) ? chosenLevel.value : (levels[0] ?? "novice");
  const botCard = (each: Level) => ({ id: each, cosmetics: { tabard: BOTS[each].arms } });
  const sides = sidesIn(guide, game);
  const seat = (sides.find(([each]) => each === chosenSide.value) ?? sides[0])?.[0];

  const start = (action: Action, terms: Partial<CreateMatchOf<Game>>) =>
    action.run(async () => {
      await signUpIfNew();
      const { id } = await client.createMatch({ loadout, ruleset: guide.id, seat, ...terms });
      if (!terms.opponent) noteSentLoadout({ id, kind: "match", game: guide.game, loadout });
      navigate(`/matches/${id}`);
    });

  const hasBots = levels.length > 0;
  const others = seatCount(guide) - 1;
  const pace = !game.realTime && chosenPace.value === "daily" ? "daily" : "live";
  const friendChallenge = (
    <>
      {others > 1 ? (
        <p>
          Get a link for up to {others} friends, who need no account.{hasBots && " Bots can take the other seats."}
        </p>
      ) : (
        <p>Get a link to send. They need no account{game.realTime && ", and play starts when you are both ready"}.</p>
      )}
      {!game.realTime && (
        <Select<Pace>
          label="Pace"
          value={pace}
          options={[
            ["live", "A minute for each choice"],
            ["daily", "A day for each choice"],
          ]}
          onChange={(chosen) => {
            chosenPace.value = chosen;
          }}
        />
      )}
      <small>Unrated. {clocksText({ guide, options: FRIEND_CLOCKS[pace], origin: "challenge" })}</small>
      <ErrorNotice error={challenge.error} />
      <button
        type="button"
        class={hasBots ? undefined : "primary large"}
        aria-busy={challenge.busy}
        onClick={() => start(challenge, { ...FRIEND_CLOCKS[pace], evenDelay: game.realTime })}
      >
        {others > 1 ? "Open a room" : "Challenge a friend"}
      </button>
    </>
  );

  return (
    <div class="stack">
      <OutdatedLoadouts guides={guides} />
      <GameChoice guides={guides} />
      <div class="hero card flush">
        <game.Poster livery={liveryOf(ownCard.value)} rival={liveryOf(botCard(level))} />
        <div class="stack">
          <Title>{game.lobbyText.title}</Title>
          {game.isVariant?.(guide) ? (
            <p>
              <strong>{labelOf(guide.id, guide)}.</strong> {guide.description}
            </p>
          ) : (
            <p>{game.lobbyText.tagline}</p>
          )}
          {seat && (
            <Select<AnySeat>
              label="Your side"
              value={seat}
              options={sides}
              onChange={(chosen) => {
                chosenSide.value = chosen;
              }}
            />
          )}
          {hasBots ? (
            <>
              <button
                type="button"
                class="primary large"
                aria-busy={practice.busy}
                onClick={() => start(practice, { opponent: { bot: level, loadout }, ...BOT_CLOCK })}
              >
                {game.lobbyText.playButton}
              </button>
              <ErrorNotice error={practice.error} />
              <fieldset class="bots">
                <legend>
                  {others > 1 ? `With bots in the other ${others} seats` : "Against a bot"}, equipped as you are
                </legend>
                {levels.map((each) => (
                  <label key={each} class="choice">
                    <input
                      type="radio"
                      name="bot"
                      checked={each === level}
                      onChange={() => {
                        chosenLevel.value = each;
                      }}
                    />
                    <Shield player={botCard(each)} />
                    <span>
                      <strong>{titled(each)}</strong> <small>{BOTS[each].manner}</small>
                    </span>
                  </label>
                ))}
              </fieldset>
              <small>Unrated. {clocksText({ guide, options: BOT_CLOCK, origin: "bot" })}</small>
            </>
          ) : (
            friendChallenge
          )}
        </div>
      </div>
      <UnfinishedMatches />
      <OwnTournaments />
      <div class={hasBots ? "columns three" : "columns"}>
        <section class="card stack">
          <h2>Your colours</h2>
          <div class="player">
            <Shield player={ownCard.value} />
            <p>
              <bdi>{ownCard.value.name}</bdi> <small>{game.describeLoadout(loadout, guide)}</small>
            </p>
          </div>
          <RulesetChoice guides={guides} />
          <Link href="/armoury" class="button">
            Visit the armoury
          </Link>
        </section>
        {hasBots && (
          <section class="card stack">
            <h2>{others > 1 ? "Friends" : "A friend"}</h2>
            {friendChallenge}
          </section>
        )}
        <LadderQueue game={guide.game} loadout={loadout} />
      </div>
      {game.isVariant && <RulesetList guides={guides} />}
      <section class="card stack">
        <h2>How to play</h2>
        <game.HowToPlay guide={guide} />
      </section>
    </div>
  );
}

function Lobby({ guides }: { guides: RulesetGuide[] }) {
  return <LobbyContent guides={guides} game={useScreens(chosenRuleset(guides))} />;
}

export function LobbyScreen(): VNode {
  return <Loaded from={useLoad(loadRulesets)}>{(guides) => <Lobby guides={guides} />}</Loaded>;
}
