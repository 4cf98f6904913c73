import "./form.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Loadout, RulesetGuide } from "../api-types.ts";
import { ErrorNotice } from "../components/error-notice.tsx";
import { GameChoice } from "../components/game-choice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { RulesetChoice } from "../components/ruleset-choice.tsx";
import { labelOf } from "../format.ts";
import type { ArmouryProps, GameScreens } from "../games/contract.ts";
import { dedicatedScreens, useScreens } from "../games/index.ts";
import { HeraldryEditor } from "../heraldry/editor.tsx";
import { type Livery, liveryOf } from "../heraldry/livery.ts";
import { useAction } from "../hooks/use-action.ts";
import { gameName } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { chooseGame, chosenRuleset, loadoutFor, saveLoadouts } from "../state/preferences.ts";
import { changeProfile, GuestsDisabledError, me, ownCard, signUpIfNew } from "../state/session.ts";
import { LeaveGuard, leaveFor } from "./leave-guard.tsx";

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

function differ(one: unknown, another: unknown): boolean {
  return JSON.stringify(one) !== JSON.stringify(another);
}

interface Props {
  guides: RulesetGuide[];
  /** The match or tournament that the player is equipping for. It fixes the game and the ruleset. */
  challenge: { address: string; guide: RulesetGuide } | null;
}

export function ArmouryForm({ guides, challenge }: Props): VNode {
  const guide = challenge?.guide ?? chosenRuleset(guides);
  const game = useScreens(guide);
  // What has not been edited follows the saved value, which another tab may change.
  const saved = { name: ownCard.value.name, livery: liveryOf(ownCard.value) };
  const [name = saved.name, setName] = useState<string>();
  const [livery = saved.livery, setLivery] = useState<Livery>();
  const [edited, setEdited] = useState<Record<string, Loadout>>({});
  const loadout = Object.hasOwn(edited, guide.game) ? edited[guide.game] : loadoutFor(guide);
  const saving = useAction();
  const profileChanged = differ({ name, livery }, saved);
  const loadoutChanged = guides.some(
    (each) => Object.hasOwn(edited, each.game) && differ(edited[each.game], loadoutFor(each)),
  );

  function discard() {
    setName(undefined);
    setLivery(undefined);
    setEdited({});
  }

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
    saving.run(async () => {
      await checkEdited();
      const renamed = name !== saved.name && { name: name.trim() };
      const repainted = differ(livery, saved.livery) && { cosmetics: livery };
      if (profileChanged) await changeProfile({ ...renamed, ...repainted });
      saveLoadouts(edited);
      leaveFor(challenge?.address ?? "/");
    });
  }

  return (
    <form class="stack" onSubmit={save}>
      <Title>Armoury</Title>
      {challenge ? (
        <p class="notice">
          The numbers are for your match: {gameName(guide.game)}, {labelOf(guide.base ?? guide.id, guide)} rules
          {guide.base && ", with changes"}.
        </p>
      ) : (
        <GameChoice guides={guides} />
      )}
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
              readOnly={me.value?.nameLocked}
              pattern=".*\S.*"
              maxLength={40}
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
          {me.value?.nameLocked && <small>The people who run this server have locked your name.</small>}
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
          {!challenge && (
            <div class="card">
              <RulesetChoice guides={guides} />
            </div>
          )}
        </div>
      </div>
      <div class="save-bar stack tight">
        <ErrorNotice error={saving.error} />
        <button type="submit" class="primary" aria-busy={saving.busy}>
          Save and play
        </button>
      </div>
      <LeaveGuard unsaved={profileChanged || loadoutChanged} onDiscard={discard} />
    </form>
  );
}
