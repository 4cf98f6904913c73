import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/overlays.css";
import "./styles/screens.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { answerCalls } from "./state/calls.ts";
import { watchCheckIns } from "./state/check-ins.ts";
import { watchNetwork } from "./state/connection.ts";
import { followFeed } from "./state/feed.ts";
import { followInventoryOwner } from "./state/inventory.ts";
import { noteTournamentCalls } from "./state/last-tournament.ts";
import { keepPushRegistered } from "./state/push.ts";
import { resumeSearches } from "./state/search.ts";
import { listenToOtherTabs } from "./state/session.ts";
import { keepTabTitle } from "./state/tab-title.ts";
import { guardTaps } from "./state/tap-guard.ts";
import { watchOtherMatches } from "./state/unfinished.ts";

// The rules' schemas would otherwise try `new Function`, which the content security policy reports as a violation.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

guardTaps();
watchNetwork();
listenToOtherTabs();
followFeed();
followInventoryOwner();
watchOtherMatches();
resumeSearches();
answerCalls();
noteTournamentCalls();
watchCheckIns();
keepTabTitle();
keepPushRegistered();

render(<App />, document.getElementById("page") as HTMLElement);
