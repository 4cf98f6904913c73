import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Loadout, RulesetGuide } from "tiltyard/client";
import { navigate } from "wouter-preact/use-browser-location";
import { ErrorNotice } from "../components/error-notice.tsx";
import { GameChoice } from "../components/game-choice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { RulesetChoice } from "../components/ruleset-choice.tsx";
import type { ArmouryProps } from "../games/contract.ts";
import { screensOf } from "../games/index.ts";
import { HeraldryEditor } from "../heraldry/editor.tsx";
import { liveryOf } from "../heraldry/livery.ts";
import { useAction } from "../hooks/use-action.ts";
import { chosenRuleset, loadoutFor, offeredRulesets, saveLoadouts } from "../state/preferences.ts";
import { changeProfile, ownCard } from "../state/session.ts";

function Equipment(props: ArmouryProps) {
  return (
    <Loaded from={useLoad(screensOf(props.guide.game).armoury)} inline>
      {(Armoury) => <Armoury {...props} />}
    </Loaded>
  );
}

function Armoury({ guides }: { guides: RulesetGuide[] }) {
  const guide = chosenRuleset(guides);
  const { Portrait } = screensOf(guide.game);
  const [name, setName] = useState(ownCard.value.name);
  const [livery, setLivery] = useState(liveryOf(ownCard.value));
  const [edited, setEdited] = useState<Record<string, Loadout>>({});
  const loadout = edited[guide.game] ?? loadoutFor(guide);
  const saving = useAction();

  function save(event: Event) {
    event.preventDefault();
    const challenge = new URLSearchParams(location.search).get("for");
    saving.run(async () => {
      await changeProfile({ name: name.trim(), cosmetics: livery });
      saveLoadouts(edited);
      navigate(challenge ? `/matches/${encodeURIComponent(challenge)}` : "/");
    });
  }

  return (
    <form class="stack" onSubmit={save}>
      <Title>Armoury</Title>
      <GameChoice guides={guides} />
      <div class="columns">
        <section class="card stack">
          <h2>Name and heraldry</h2>
          <div class="portrait-frame">
            <Portrait livery={livery} />
          </div>
          <label>
            Name
            <input
              required
              pattern=".*\S.*"
              maxLength={40}
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
          <HeraldryEditor livery={livery} onChange={setLivery} />
          <small>Heraldry is for show. It tells a rival nothing about how you are equipped.</small>
        </section>
        <div class="stack">
          <Equipment
            key={guide.game}
            guide={guide}
            loadout={loadout}
            onChange={(next) => setEdited({ ...edited, [guide.game]: next })}
          />
          <div class="card">
            <RulesetChoice guides={guides} />
          </div>
        </div>
      </div>
      <div class="save-bar stack tight">
        <ErrorNotice error={saving.error} />
        <button type="submit" class="primary" aria-busy={saving.busy}>
          Save and play
        </button>
      </div>
    </form>
  );
}

export function ArmouryScreen(): VNode {
  return <Loaded from={useLoad(offeredRulesets)}>{(guides) => <Armoury guides={guides} />}</Loaded>;
}
