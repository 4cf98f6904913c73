import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "tiltyard/client";
import { Link } from "wouter-preact";
import { CopyField } from "../../src/components/copy-field.tsx";
import { titled } from "../../src/format.ts";
import { Shield } from "../../src/heraldry/shield.tsx";

/** A screen's heading, with its buttons. It sets the tab's title, and takes the focus when the screen opens. */
export function Heading({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · Tiltyard console`;
  }, [title]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div class="heading">
      <h1 ref={heading} tabIndex={-1}>
        <bdi>{title}</bdi>
      </h1>
      {children && <div class="actions">{children}</div>}
    </div>
  );
}

interface WithActions {
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, actions, children }: WithActions & { title: string }): VNode {
  return (
    <section class="card stack">
      <div class="heading">
        <h2>{title}</h2>
        {actions && <div class="actions">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** A row of a list. Its buttons move below its text when there is no room beside it. */
export function Item({ actions, children }: WithActions): VNode {
  return (
    <li>
      <div class="about">{children}</div>
      {actions && <div class="actions">{actions}</div>}
    </li>
  );
}

export function Tabs({ current, tabs }: { current: string; tabs: [path: string, name: string][] }): VNode {
  return (
    <nav class="tabs" aria-label="Parts of this screen">
      {tabs.map(([path, name]) => (
        <Link key={path} href={path} aria-current={path === current ? "page" : undefined}>
          {name}
        </Link>
      ))}
    </nav>
  );
}

/** Leaves out a fact that is null or false. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value !== null && value !== undefined && value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

const GOOD = ["running", "active", "delivered", "playing", "checked-in", "current"];
const BAD = ["cancelled", "disqualified", "absent", "banned", "revoked", "disabled", "failed", "dropped", "voided"];

export function Status({ of }: { of: string }): VNode {
  return <span class={`status ${GOOD.includes(of) ? "good" : ""} ${BAD.includes(of) ? "bad" : ""}`}>{titled(of)}</span>;
}

export function PlayerName({ player }: { player: Card }): VNode {
  return (
    <span class="name">
      <Shield player={player} />
      <bdi>{player.name}</bdi>
    </span>
  );
}

/** Leads to the operator's screen for a player. A bot has none. */
export function PlayerLink({ player }: { player: Card }): VNode {
  if (player.id.startsWith("bot:")) return <PlayerName player={player} />;
  return (
    <Link href={`/players/${player.id}`}>
      <PlayerName player={player} />
    </Link>
  );
}

/** A link to the game's page. It opens a new tab, since leaving the console would forget the key. */
export function PageLink({ path, children }: { path: string; children: string }): VNode {
  return (
    <a href={path} target="_blank" rel="noopener">
      {children}
      <span aria-hidden="true">&nbsp;↗</span>
    </a>
  );
}

export function Secret({ label, text }: { label: string; text: string }): VNode {
  return (
    <>
      <CopyField label={label} text={text} />
      <p class="notice">Copy it now. It cannot be shown again.</p>
    </>
  );
}
