import "./ladder.css";
import type { VNode } from "preact";
import type { LadderView } from "tiltyard/client";
import { Link } from "wouter-preact";
import type { RulesetGuide } from "../api-types.ts";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { loadoutText } from "../games/index.ts";
import { gameName, loadRulesets } from "../state/catalog.ts";
import { chosenLadder, ladderAddress, ladders, laddersOf, ladderWithBracket, loadLadders } from "../state/ladders.ts";
import { chooseGame, chosenRuleset, loadoutFor } from "../state/preferences.ts";
import { bracketName } from "./brackets.ts";
import { QueueButton } from "./queue.tsx";
import { loadSeasons, SeasonList, SeasonSummary } from "./seasons.tsx";
import { Standings } from "./standings.tsx";
import { LadderTerms } from "./terms.tsx";

interface Address {
  /** A bracket's id or a ladder's. By default, the ladder that the lobby offers. */
  id?: string;
  season?: string;
}

interface Tab {
  href: string;
  name: string;
  isCurrent: boolean;
}

/** Renders nothing if the only choice is the one that is shown. */
function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  if (tabs.every(({ isCurrent }) => isCurrent)) return null;
  return (
    <nav class={`tabs ${label.toLowerCase()}-tabs`} aria-label={label}>
      {tabs.map(({ href, name, isCurrent }) => (
        <Link key={href} href={href} aria-current={isCurrent ? "page" : undefined}>
          {name}
        </Link>
      ))}
    </nav>
  );
}

function Entry({ ladder, guide }: { ladder: LadderView; guide: RulesetGuide }) {
  const loadout = loadoutFor(guide);
  return (
    <section class="card stack">
      <h2>
        <bdi>{ladder.name}</bdi>
      </h2>
      <p>Rated matches of {gameName(ladder.game)}.</p>
      {ladder.closed ? (
        <p class="notice">This ladder is closed. Its standings are kept.</p>
      ) : (
        <>
          <LadderTerms ladder={ladder} />
          <small>
            Your loadout: {loadoutText(loadout, guide)}.{" "}
            <Link href="/armoury" onClick={() => chooseGame(ladder.game)}>
              Change that
            </Link>
          </small>
        </>
      )}
      <QueueButton ladder={ladder} loadout={loadout} />
    </section>
  );
}

function Seasons({ ladder, bracket, asked }: { ladder: LadderView; bracket: string; asked?: string }) {
  return (
    <Loaded from={useLoad(() => loadSeasons(ladder))} inline>
      {(seasons) => {
        const season = asked ? seasons.find(({ number }) => String(number) === asked) : seasons[0];
        const hasEnded = season !== seasons[0];
        const bracketTabs = ladder.brackets.map((each) => ({
          href: ladderAddress(each, hasEnded ? season?.number : undefined),
          name: bracketName(ladder, each),
          isCurrent: each === bracket,
        }));
        return (
          <>
            <section class="card stack standings">
              {season ? (
                <>
                  <h2>
                    Season {season.number}
                    {hasEnded && ": final standings"}
                  </h2>
                  <SeasonSummary ladder={ladder} season={season} />
                  <Tabs label="Brackets" tabs={bracketTabs} />
                  <Standings bracket={bracket} season={season.number} hasEnded={hasEnded} />
                </>
              ) : (
                <p class="empty">This ladder has had no such season. Choose one from the list.</p>
              )}
            </section>
            {(seasons.length > 1 || !season) && (
              <SeasonList ladder={ladder} bracket={bracket} seasons={seasons} shown={season?.number ?? ladder.season} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Ladders({ id, season, guides }: Address & { guides: RulesetGuide[] }) {
  const preferredGame = chosenRuleset(guides).game;
  const ladder = id
    ? (ladderWithBracket(id) ?? ladders.value.find((each) => each.id === id))
    : (chosenLadder(preferredGame) ?? ladders.value[0]);
  const game = ladder?.game ?? preferredGame;
  const guide = guides.find((each) => each.game === game);
  const bracket = ladder?.brackets.find((each) => each === id) ?? ladder?.brackets[0];
  const gameTabs = [...new Set(guides.map((each) => each.game))].flatMap((each) => {
    const first = chosenLadder(each);
    return first ? { href: ladderAddress(first.id), name: gameName(each), isCurrent: each === game } : [];
  });
  const ladderTabs = laddersOf(game).map((each) => ({
    href: ladderAddress(each.id),
    name: each.closed ? `${each.name} (closed)` : each.name,
    isCurrent: each === ladder,
  }));
  return (
    <div class="stack">
      <Title>Ladders</Title>
      <Tabs label="Games" tabs={gameTabs} />
      <Tabs label="Ladders" tabs={ladderTabs} />
      {ladder && bracket && guide ? (
        <div class="ladder" key={`${ladder.id} ${ladder.season}`}>
          <Entry ladder={ladder} guide={guide} />
          <Seasons ladder={ladder} bracket={bracket} asked={season} />
        </div>
      ) : (
        <p class="card empty">There is no such ladder. Choose one above.</p>
      )}
    </div>
  );
}

export function LadderScreen(address: Address): VNode {
  return (
    <Loaded from={useLoad(() => Promise.all([loadRulesets(), loadLadders()]))}>
      {([guides]) => <Ladders {...address} guides={guides} />}
    </Loaded>
  );
}
