import type { VNode } from "preact";
import type { SkillId } from "tiltyard/rules";
import { displayName } from "../../format.ts";
import { SkillIcon } from "./skill-icons.tsx";
import { strikeOf } from "./skills.ts";
import { fromHundredths, type Guide, seconds } from "./state.ts";
import { variantsIn } from "./variants/index.ts";

const GUARD_OUTCOMES = { blocked: "Blocked", stunned: "Blocked, stunned", reflected: "Reflected", broken: "Breaks it" };

function MatchupTable({ guide }: { guide: Guide }) {
  const strikes = (Object.keys(guide.skills) as SkillId[]).flatMap((id) => {
    const strike = strikeOf(guide, id);
    return strike ? [{ id, ...strike, beats: strike.beats.filter((beaten) => guide.skills[beaten]) }] : [];
  });
  const triangle = strikes.some(({ beats }) => beats.length > 0);
  const verdict = (id: keyof typeof GUARD_OUTCOMES) => (
    <td class={id === "broken" ? "won" : undefined}>{GUARD_OUTCOMES[id]}</td>
  );
  return (
    <table class="matrix">
      <thead>
        <tr>
          <th>Strike, charge and reach</th>
          <th>Into Defense</th>
          <th>Into Counter</th>
          {triangle && <th>In a clash, beats</th>}
        </tr>
      </thead>
      <tbody>
        {strikes.map(({ id, chargeTicks, minRange, range, intoDefense, intoCounter, beats }) => (
          <tr key={id}>
            <th>
              <SkillIcon skill={id} /> <strong>{displayName(id, guide)}</strong>{" "}
              <small>
                {chargeTicks ? seconds(chargeTicks) : "At once"}, {minRange > 0 && `${fromHundredths(minRange)}–`}
                {fromHundredths(range)} paces
              </small>
            </th>
            {verdict(intoDefense)}
            {verdict(intoCounter)}
            {triangle && <td>{beats.map((beaten) => displayName(beaten, guide)).join(", ") || "Nothing"}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function HowToPlay({ guide }: { guide: Guide }): VNode {
  const { skills, meter, fightTicks, feint, angles, riposte, finisher, escalation } = guide;
  const topBonus = Math.max(0, ...escalation.map(({ bonusPercent }) => bonusPercent));
  const tricks = [
    feint && "Cancel a charge to feint.",
    angles && "A blow from behind breaks any guard.",
    skills["guard-break"]?.needsGuard && "Guard Break hits only a guard.",
    skills.parry && "Parry stops a light strike, if timed well.",
    riposte && "After a Counter, Attack at once to riposte.",
    skills.ranged?.aimed && "Hold Ranged to aim it, or it does no damage.",
    skills.provoke &&
      `Provoke forbids all but strikes. If you are provoked, Resist ends it for ${fromHundredths(skills.provoke.resistStamina)} stamina.`,
    skills.adapt && "Adapt picks the guard for their last strike.",
  ].filter(Boolean);
  return (
    <div class="stack">
      {variantsIn(guide).map(({ id, screens, settings }) => (
        <p key={id} class="notice">
          <strong>{screens.name}.</strong> {screens.explain(settings, guide)}
        </p>
      ))}
      <ol class="how-to-play">
        <li>
          <strong>Read the tell.</strong> Most skills charge in plain sight, each with its own shape, and a ring for its
          reach. Answer with what beats it, or step out of the ring.
        </li>
        <li>
          <strong>Hold, then let go.</strong> A strike charges while you hold it, and you can walk meanwhile. A guard
          goes up by itself and stops one blow. Every skill costs stamina.
        </li>
        <li>
          <strong>Win.</strong> Knock them out, or be healthier after {seconds(fightTicks)}. Light blows fill their
          meter, which throws them back at {fromHundredths(meter.knockbackAt)} and down at{" "}
          {fromHundredths(meter.knockdownAt)}.{" "}
          {finisher && `Down and below ${finisher.healthPercent}% health, they are open to a finisher.`}
        </li>
        {tricks.length > 0 && (
          <li>
            <strong>Outwit them.</strong> {tricks.join(" ")}
          </li>
        )}
      </ol>
      <MatchupTable guide={guide} />
      <small>
        Strikes released together clash. Where neither beats the other it is a tie, and the higher dexterity lands.{" "}
        {topBonus > 0 &&
          `Ties in a row bring escalation: the next blow that is no tie deals up to ${topBonus}% more${escalation.some(({ knockdown }) => knockdown) ? ", and may knock down" : ""}.`}
      </small>
    </div>
  );
}
