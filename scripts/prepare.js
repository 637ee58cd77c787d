// A global install from a git URL runs this without dev dependencies, so fetch them when they are missing.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });

if (!existsSync("node_modules/esbuild")) run("npm ci --global=false --ignore-scripts --include=dev");
run("npm run build --global=false");
