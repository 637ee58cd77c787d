import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";
import { useOwnHome } from "../../scripts/own-home.js";

// No test may read or write the state of whoever runs it, nor their agents' transcripts. Only the model is shared.
const state = mkdtempSync(join(tmpdir(), "memsweep-home-"));
const home = mkdtempSync(join(tmpdir(), "memsweep-user-"));
useOwnHome(home);
process.env.MEMSWEEP_HOME = state;
// Nor may one find a model in their Hugging Face cache. Their proxy stays, for the first download: loopback passes it by.
process.env.HF_HUB_CACHE = join(home, "no-hub-cache");
for (const name of ["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE", "MEMSWEEP_HOST"]) delete process.env[name];
afterAll(() => [state, home].forEach((folder) => rmSync(folder, { recursive: true, force: true })));

fc.configureGlobal({ seed: 20261225, numRuns: 100 });
