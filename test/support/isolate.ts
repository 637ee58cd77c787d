import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

// No test may read or write the state of whoever runs it.
const home = mkdtempSync(join(tmpdir(), "memsweep-home-"));
process.env.MEMSWEEP_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));

fc.configureGlobal({ seed: 20261225, numRuns: 100 });
