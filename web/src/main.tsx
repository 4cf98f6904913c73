import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/screens.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { followFeed } from "./state/feed.ts";
import { keepPushRegistered } from "./state/push.ts";

// The rules' schemas would otherwise try `new Function`, which the content security policy reports as a violation.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

followFeed();
keepPushRegistered();
render(<App />, document.getElementById("page") as HTMLElement);
