import type { VNode } from "preact";
import type { ArenaAction, TeamFighterView } from "tiltyard/rules";
import type { Arms } from "../../heraldry/livery.ts";
import { reducedMotion } from "../../hooks/animation.ts";
import { type ActionSkill, SKILL_SHAPES } from "./skill-icons.tsx";
import { controlOf, reaches, reachOf } from "./skills.ts";
import { FighterSprite } from "./sprites.tsx";
import { type Guide, gapBetween, type Point, progressOf } from "./state.ts";

/** A fighter as they are drawn in one frame. */
export interface DrawnFighter {
  self: TeamFighterView;
  rival: TeamFighterView;
  arms: Arms;
  at: Point;
  /** In degrees. */
  facing: number;
  own: boolean;
  /** With teams: whether they are on the viewer's side. */
  side?: "ally" | "enemy";
}

interface Props extends DrawnFighter {
  guide: Guide;
  t: number;
}

/** The fighter's visible action. Null while they recover or stumble. */
export function tellOf({ action }: TeamFighterView): (Omit<ArenaAction, "skill"> & { skill: ActionSkill }) | null {
  if (!action || action.phase === "recovering" || action.phase === "stumbling") return null;
  return { ...action, skill: controlOf(action) };
}

const disc = (r: number) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Where the opponent's centre must be for the skill to land. It fills in while they are there. */
export function Reach({ guide, self, rival, at }: Props): VNode | null {
  const tell = tellOf(self);
  const reach = tell && reachOf(guide, tell.skill);
  if (!tell || !reach) return null;
  return (
    <path
      class={reaches(guide, tell.skill, self, rival) ? "reach within" : "reach"}
      data-skill={tell.skill}
      transform={`translate(${at.x} ${at.y})`}
      d={reach.map(disc).join("")}
    />
  );
}

function Tell({ self, rival, facing, t, guide }: Props) {
  const tell = tellOf(self);
  if (!tell) return null;
  const { path, around, spin = 0 } = SKILL_SHAPES[tell.skill];
  const progress = progressOf(tell, t);
  const motionless = reducedMotion.matches;
  const striking = tell.phase === "striking";
  const size = tell.phase === "charging" ? 0.8 + 0.25 * progress : 1.05 + (striking && around ? progress : 0);
  const gap = gapBetween(self, rival);
  const flight =
    striking && !around ? progress * Math.max(0, Math.min(gap, reachOf(guide, tell.skill)?.[1] ?? 0) - 130) : 0;
  const turn = around ? (motionless ? 0 : spin * t) : facing;
  return (
    <g class={`tell ${tell.phase}`} data-skill={tell.skill}>
      <g transform={`rotate(${turn}) translate(${flight}) scale(${size})`}>
        <path class="halo" d={path} />
        <path class={path.endsWith("z") ? "solid" : undefined} d={path} />
      </g>
    </g>
  );
}

function swordOf({ action }: TeamFighterView, t: number): number | undefined {
  if (!action) return undefined;
  const progress = progressOf(action, t);
  if (action.phase === "striking") return 70 - 130 * progress;
  if (action.phase === "guarding") return -70;
  return action.phase === "recovering" ? -60 + 48 * progress : -12 + 82 * progress;
}

export function Fighter(props: Props): VNode {
  const { self, arms, at, facing, own, side, t } = props;
  const { states, velocity, health, tier } = self;
  const down = states["knocked-down"] || health === 0;
  const moving = (velocity.x !== 0 || velocity.y !== 0) && !down;
  const size = self.fullHealth ? 1.3 : 1;
  const whirl = reducedMotion.matches ? 0 : 12 * t;
  return (
    <g class={own ? "duellist own" : "duellist"} transform={`translate(${at.x} ${at.y})`}>
      {tier && <circle class="streak-glow" r={68 + 5 * Math.min(self.streak, 4)} />}
      {side && <circle class={`team-ring ${side}`} r={66 * size} pathLength="12" />}
      {own && <circle class="mark" r={62 * size} />}
      <g class={down ? "down" : undefined} transform={`scale(${size})${down ? " rotate(70) scale(1.1 .75)" : ""}`}>
        <FighterSprite
          arms={arms}
          facing={facing}
          sword={down ? 110 : swordOf(self, t)}
          stride={moving ? Math.sin(t * 0.9) : 0}
        />
      </g>
      <Tell {...props} />
      {(states.stunned || states.reeling || down) && !(side && health === 0) && (
        <circle class="stars" r="58" pathLength="5" transform={`rotate(${whirl})`} />
      )}
    </g>
  );
}
