import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/screens.css";
import { render } from "preact";
import { App } from "./app.tsx";

// The rules' schemas would otherwise try `new Function`, which the content security policy reports as a violation.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

render(<App />, document.getElementById("page") as HTMLElement);
