import { expect, onTestFinished, test } from "vitest";
import { CLI, project } from "../support/project.js";
import { runFile } from "../watch/support.js";
import { hasLlama, startLlama } from "./llama.js";
import { CLEAN, DOUBTFUL } from "./support.js";

test.skipIf(!hasLlama && !process.env.CI)(
  "a real server with a model too small to judge fails the audit, and the scan says so",
  { timeout: 1_200_000 },
  async () => {
    // The model may ramble until its context is full.
    const llama = await startLlama(1280);
    onTestFinished(() => llama.close());
    const { status, stdout } = await runFile(process.execPath, [CLI, "scan", "--judge", "openai:smollm2"], {
      cwd: project({ "CLAUDE.md": `${CLEAN}\n${DOUBTFUL}\n` }),
      env: { ...process.env, ...llama.env },
    });
    expect(stdout).toContain("the judge failed its audit, so it lowered nothing");
    expect(stdout).toMatch(/failed its audit: 5 calls, [1-9][\d,]+ tokens in/);
    expect([status, stdout]).toEqual([2, expect.stringContaining(DOUBTFUL)]);
  },
);
