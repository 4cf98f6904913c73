// Runs before `npm start`, `npm test` and `npm run deploy`, and installs the dependencies if any is missing.
import { execSync, spawnSync } from "node:child_process";

const isInstalled = spawnSync("npm ls", { shell: true, stdio: "ignore" }).status === 0;
// --no-dry-run, because `npm run deploy --dry-run` would otherwise make this install a dry run too.
if (!isInstalled) execSync("npm install --no-dry-run", { stdio: "inherit" });
