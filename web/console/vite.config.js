// The console has a build of its own. In the page's, the two would share chunks, and the page's first load would grow.
import { fileURLToPath } from "node:url";
import { mergeConfig } from "vite";
import pageConfig from "../vite.config.js";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

export default mergeConfig(pageConfig, {
  root: at("."),
  publicDir: false,
  build: { rolldownOptions: { input: at("console.html") } },
});
