import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Loadout, RulesetGuide } from "tiltyard/client";
import { navigate } from "wouter-preact/use-browser-location";
import { Trouble } from "../components/error-notice.tsx";
import { GameChoice } from "../components/game-choice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { RulesetChoice } from "../components/ruleset-choice.tsx";
import type { ArmouryProps } from "../games/contract.ts";
import { screensOf } from "../games/index.ts";
import { HeraldryEditor } from "../heraldry/editor.tsx";
import { liveryOf } from "../heraldry/livery.ts";
import { useAction } from "../hooks/use-action.ts";
import { chosenAmong, equip, loadoutFor, offeredRulesets } from "../state/preferences.ts";
import { changeRider, rider } from "../state/session.ts";

function Equipment(props: ArmouryProps) {
  return (
    <Loaded from={useLoad(screensOf(props.guide.game).armoury)} part>
      {(Armoury) => <Armoury {...props} />}
    </Loaded>
  );
}

function Armoury({ guides }: { guides: RulesetGuide[] }) {
  const guide = chosenAmong(guides);
  const { Portrait } = screensOf(guide.game);
  const [name, setName] = useState(rider.value.name);
  const [livery, setLivery] = useState(liveryOf(rider.value));
  const [tried, setTried] = useState<Record<string, Loadout>>({});
  const loadout = tried[guide.game] ?? loadoutFor(guide);
  const saving = useAction();

  function save(event: Event) {
    event.preventDefault();
    const challenge = new URLSearchParams(location.search).get("for");
    saving.run(async () => {
      await changeRider({ name: name.trim(), cosmetics: livery });
      equip(tried);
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
          <div class="sitting">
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
            onChange={(next) => setTried({ ...tried, [guide.game]: next })}
          />
          <div class="card">
            <RulesetChoice guides={guides} />
          </div>
        </div>
      </div>
      <div class="dock stack tight">
        <Trouble error={saving.error} />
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
