import "../styles/theme.css";
import "../styles/controls.css";
import "../styles/screens.css";
import { render } from "preact";
import { EmbeddedBracket } from "./embedded-bracket.tsx";
import { followBracket } from "./follow.ts";

const id = location.pathname.split("/")[3] ?? "";

render(<EmbeddedBracket state={followBracket(id)} />, document.getElementById("embed") as HTMLElement);
