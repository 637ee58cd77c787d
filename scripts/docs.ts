// Runs every generator in scripts/docs/. Each writes one page of docs/reference/.
import { execFileSync } from "node:child_process";
import fastGlob from "fast-glob";

for (const generator of fastGlob.sync("scripts/docs/*.ts")) {
  execFileSync(process.execPath, ["--import", "tsx", generator], { stdio: "inherit" });
}
