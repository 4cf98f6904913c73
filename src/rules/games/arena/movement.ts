import type { AnySeat } from "../../game/index.ts";
import { BEARINGS, bearing, plus, STILL, squared, squaredGap, UNIT, type Vector, withLength } from "./geometry.ts";
import { isStrike, type Way } from "./names.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import {
  type Fighter,
  isCharging,
  isDazed,
  isFloored,
  isStill,
  type VisibleFighter,
  type WorkingCopy,
} from "./state.ts";
import { rivalOf, standingEnemies } from "./teams.ts";

/** Rounding alone can change a velocity by this squared amount. Such a change is ignored, to save sending a view. */
const ROUNDING_NOISE = 2;

function mayWalk(self: VisibleFighter, rival: VisibleFighter): boolean {
  if (isDazed(self) || isFloored(self) || rival.action?.phase === "finishing") return false;
  return !self.action || (isCharging(self) && isStrike(self.action.skill));
}

function speedOf({ ground, advantage }: ArenaRules, { states }: VisibleFighter): number {
  const lean = (states.advantage ? 1 : 0) - (states.disadvantage ? 1 : 0);
  return Math.round((ground.walkSpeed * (100 + lean * (advantage?.speedPercent ?? 0))) / 100);
}

function headingOf(way: Way, self: VisibleFighter, rival: VisibleFighter): Vector {
  if (way !== "toward" && way !== "away") return BEARINGS[way];
  const { x, y } = bearing(self, rival);
  return way === "toward" ? { x, y } : { x: -x, y: -y };
}

function isBlocked({ ground }: ArenaRules, self: VisibleFighter, rival: VisibleFighter): boolean {
  if (isStill(self)) return false;
  const ahead = plus(self.position, self.velocity);
  if (squared(ahead) > ground.radius * ground.radius) return true;
  const gap = squaredGap(ahead, rival.position);
  return gap < ground.closestGap * ground.closestGap && gap < squaredGap(self.position, rival.position);
}

function setVelocity(self: Fighter, rival: VisibleFighter, speed: number, isNewCourse: boolean): void {
  self.speed = speed;
  if (!self.walk || speed === 0) {
    self.velocity = STILL;
    return;
  }
  const heading = headingOf(self.walk, self, rival);
  const velocity = withLength(heading, speed);
  if (!isNewCourse && !isStill(self) && squaredGap(velocity, self.velocity) <= ROUNDING_NOISE) return;
  self.velocity = velocity;
  self.facing = withLength(heading, UNIT);
}

/**
 * Sets a fighter's velocity for the next tick. Each change of velocity sends the clients a new view, so paths are
 * straight lines that rarely turn, and a fighter stops at the edge or at the opponent instead of sliding along.
 */
export function steer(copy: WorkingCopy, seat: AnySeat, isNewCourse = false): void {
  const { rules, teams, tick, fighters } = copy;
  const self = fighters[seat];
  const rival = rivalOf(copy, seat);
  if (teams && self.health === 0) return;
  if (tick >= self.slideUntil) {
    const speed = self.walk && mayWalk(self, rival) ? speedOf(rules, self) : 0;
    const changed = isNewCourse || speed !== self.speed;
    if (changed || tick % rules.ground.steerTicks === 0) setVelocity(self, rival, speed, changed);
  }
  // Allies walk through each other, or one who walked toward an enemy would be stuck behind another.
  const blocked = teams
    ? standingEnemies(copy, seat).some((enemy) => isBlocked(rules, self, fighters[enemy]))
    : isBlocked(rules, self, rival);
  if (blocked) self.velocity = STILL;
}

/** Starts a dash or a knockback, which overrides the fighter's walk. */
export function slide({ tick }: WorkingCopy, fighter: Fighter, heading: Vector, distance: number, ticks: number): void {
  fighter.velocity = withLength(heading, Math.round(distance / ticks));
  fighter.speed = null;
  fighter.slideUntil = tick + ticks;
}

export function face(self: Fighter, rival: VisibleFighter): void {
  self.facing = withLength(bearing(self, rival), UNIT);
}
