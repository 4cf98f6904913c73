import type { VNode } from "preact";
import type { CreateMatch, Level, RulesetGuide } from "tiltyard/client";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-browser-location";
import { ErrorNotice } from "../components/error-notice.tsx";
import { GameChoice } from "../components/game-choice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { RulesetChoice } from "../components/ruleset-choice.tsx";
import { titled } from "../format.ts";
import { screensOf } from "../games/index.ts";
import { type Arms, liveryOf } from "../heraldry/livery.ts";
import { Shield } from "../heraldry/shield.tsx";
import { type Action, useAction } from "../hooks/use-action.ts";
import { client } from "../state/client.ts";
import { storedSignal } from "../state/local-storage.ts";
import { chosenRuleset, loadoutFor, offeredRulesets } from "../state/preferences.ts";
import { ownCard, signUpIfNew } from "../state/session.ts";
import { LadderQueue } from "./ladder-queue.tsx";
import { UnfinishedMatches } from "./unfinished-matches.tsx";

/** The arms are those that the server gives each bot. */
const BOTS: Record<Level, { manner: string; arms: Arms }> = {
  novice: { manner: "A gentle start", arms: { field: "vert", charge: "rose", chargeTincture: "argent" } },
  nash: { manner: "Plays the odds", arms: { field: "argent", pattern: "chequy", patternTincture: "azure" } },
  reader: { manner: "Learns as you play", arms: { field: "purpure", charge: "crescent", chargeTincture: "or" } },
  boss: { manner: "Remembers you", arms: { field: "sable", charge: "eagle", chargeTincture: "or" } },
};

/** Long, so that a newcomer has time to read the moves. */
const BOT_CLOCK = { stepSeconds: 600 };
const FRIEND_CLOCK = { stepSeconds: 60, reserveSeconds: 120 };

const chosenLevel = storedSignal<Level>("bot", "novice");

function Lobby({ guides }: { guides: RulesetGuide[] }) {
  const [practice, challenge] = [useAction(), useAction()];
  const guide = chosenRuleset(guides);
  const game = screensOf(guide.game);
  const loadout = loadoutFor(guide);
  const levels = guide.bots.filter((each) => each in BOTS);
  const level = levels.includes(chosenLevel.value) ? chosenLevel.value : (levels[0] ?? "novice");
  const botCard = (each: Level) => ({ id: each, cosmetics: { tabard: BOTS[each].arms } });

  const start = (action: Action, terms: Partial<CreateMatch>) =>
    action.run(async () => {
      await signUpIfNew();
      navigate(`/matches/${(await client.createMatch({ loadout, ruleset: guide.id, ...terms })).id}`);
    });

  return (
    <div class="stack">
      <GameChoice guides={guides} />
      <div class="hero card flush">
        <game.Poster livery={liveryOf(ownCard.value)} rival={liveryOf(botCard(level))} />
        <div class="stack">
          <Title>{game.lobbyText.title}</Title>
          <p>{game.lobbyText.tagline}</p>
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
            <legend>Against a bot, equipped as you are</legend>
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
        </div>
      </div>
      <UnfinishedMatches />
      <div class={guide.game === "joust" ? "columns three" : "columns"}>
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
        <section class="card stack">
          <h2>A friend</h2>
          <p>
            Get a link to send. They need no account, and{" "}
            {game.realTime ? "play starts when you are both ready" : "you each have a minute for every choice"}.
          </p>
          <ErrorNotice error={challenge.error} />
          <button type="button" aria-busy={challenge.busy} onClick={() => start(challenge, FRIEND_CLOCK)}>
            Challenge a friend
          </button>
        </section>
        {guide.game === "joust" && <LadderQueue loadout={loadoutFor(guide)} />}
      </div>
      <section class="card stack">
        <h2>How to play</h2>
        <game.HowToPlay guide={guide} />
      </section>
    </div>
  );
}

export function LobbyScreen(): VNode {
  return <Loaded from={useLoad(offeredRulesets)}>{(guides) => <Lobby guides={guides} />}</Loaded>;
}
