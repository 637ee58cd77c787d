// Installs the real agents, then runs each of CHECKS with no network but its own loopback. Linux only.
// npm run test:agents -- [--cli OTHER/dist/cli.js] [--verbose] [check|guard|way-in] [AGENT...]
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import { sha256 } from "../../src/core/hash.js";
import { NODE, REAL_AGENTS } from "./agents.js";

if (process.platform !== "linux") throw new Error("This test needs Linux, for its network namespace.");

const CHECKS = ["check", "guard", "way-in"];

const packages = [NODE, ...REAL_AGENTS].map((entry) => entry.package);
const cache = process.env.MEMSWEEP_TEST_AGENTS ?? envPaths("memsweep-agents", { suffix: "" }).cache;
const folder = join(cache, sha256(packages.join()).slice(0, 12));
if (!existsSync(join(folder, "installed"))) {
  console.log(`Installing ${packages.join(", ")} in ${folder}`);
  mkdirSync(folder, { recursive: true });
  const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags, ...packages], { cwd: folder, stdio: "inherit" });
  writeFileSync(join(folder, "installed"), "");
}

// With a process namespace too, whatever an agent leaves running ends with the test.
const namespaces = ["--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"];
const start = ["sh", "-ec", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up; "$@"', "sh"];
const given = process.argv.slice(2);
const chosen = CHECKS.filter((name) => given.includes(name));
for (const name of chosen.length > 0 ? chosen : CHECKS) {
  const check = [
    process.execPath,
    "--import",
    "tsx",
    join(import.meta.dirname, `${name}.ts`),
    join(folder, "node_modules"),
  ];
  const args = [...namespaces, ...start, ...check, ...given.filter((word) => !CHECKS.includes(word))];
  const { status, error } = spawnSync("unshare", args, { stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exitCode = status ?? 1;
}
