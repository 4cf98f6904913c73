import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { navigate } from "wouter-preact/use-browser-location";
import type { Loadout, RulesetGuide } from "../api-types.ts";
import { ErrorNotice } from "../components/error-notice.tsx";
import { GameChoice } from "../components/game-choice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { RulesetChoice } from "../components/ruleset-choice.tsx";
import type { ArmouryProps, GameScreens } from "../games/contract.ts";
import { dedicatedScreens, useScreens } from "../games/index.ts";
import { HeraldryEditor } from "../heraldry/editor.tsx";
import { liveryOf } from "../heraldry/livery.ts";
import { useAction } from "../hooks/use-action.ts";
import { loadRulesets } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { chooseGame, chosenRuleset, loadoutFor, saveLoadouts } from "../state/preferences.ts";
import { changeProfile, GuestsDisabledError, ownCard, signUpIfNew } from "../state/session.ts";

function Equipment({ load, ...props }: ArmouryProps & { load: GameScreens["armoury"] }) {
  return (
    <Loaded from={useLoad(load)} inline>
      {(Armoury) => <Armoury {...props} />}
    </Loaded>
  );
}

/** Has the server check a loadout, by simulating a match with no moves. That needs an account. */
async function checkLoadout({ id, exampleLoadout }: RulesetGuide, loadout: Loadout): Promise<void> {
  try {
    await signUpIfNew();
  } catch (error) {
    // The server will check it instead when the visitor has signed in and starts a match.
    if (error instanceof GuestsDisabledError) return;
    throw error;
  }
  await client.simulate({ ruleset: id, loadouts: { a: loadout, b: exampleLoadout } });
}

function Armoury({ guides }: { guides: RulesetGuide[] }) {
  const guide = chosenRuleset(guides);
  const game = useScreens(guide);
  const [name, setName] = useState(ownCard.value.name);
  const [livery, setLivery] = useState(liveryOf(ownCard.value));
  const [edited, setEdited] = useState<Record<string, Loadout>>({});
  const loadout = Object.hasOwn(edited, guide.game) ? edited[guide.game] : loadoutFor(guide);
  const saving = useAction();

  /** A dedicated editor makes only valid loadouts, but the generic one takes any JSON. */
  async function checkEdited() {
    for (const each of guides) {
      if (!each.default || !Object.hasOwn(edited, each.game) || dedicatedScreens(each)) continue;
      await checkLoadout(each, edited[each.game]).catch((error) => {
        chooseGame(each.game);
        throw error;
      });
    }
  }

  function save(event: Event) {
    event.preventDefault();
    const challenge = new URLSearchParams(location.search).get("for");
    saving.run(async () => {
      await checkEdited();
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
            <game.Portrait livery={livery} />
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
            key={`${guide.game} ${dedicatedScreens(guide) ? "dedicated" : "generic"}`}
            load={game.armoury}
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
  return <Loaded from={useLoad(loadRulesets)}>{(guides) => <Armoury guides={guides} />}</Loaded>;
}
