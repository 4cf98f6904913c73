import "../src/styles/theme.css";
import "../src/styles/controls.css";
import "./console.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { ignoreDoubleTaps } from "./state/double-taps.ts";
import { forgetKeyOnLeaving } from "./state/session.ts";

ignoreDoubleTaps();
forgetKeyOnLeaving();

render(<App />, document.getElementById("page") as HTMLElement);
