// Other sites may frame the embedded bracket, so it has a build of its own, without the page's sign-in and actions.
import { fileURLToPath } from "node:url";
import { mergeConfig } from "vite";
import pageConfig from "./vite.config.js";

export default mergeConfig(pageConfig, {
  publicDir: false,
  build: { rolldownOptions: { input: fileURLToPath(new URL("embed.html", import.meta.url)) } },
});
