import { join } from "node:path";
import { expect, it } from "vitest";
import { repository } from "../git/repository.js";
import { memsweep, PAYLOAD, project } from "../support/project.js";
import { audit, BY_AUTHOR, lines, policyFile, UNTOLD } from "./support.js";

it("shows under a trusted author, a trusted branch or a seal all that it shows without", async () => {
  const { root, commit } = repository();
  const since = commit({});
  commit({ "CLAUDE.md": lines(UNTOLD), "AGENTS.md": lines(PAYLOAD) });
  const seal = join(project(), "seal.json");
  expect(memsweep(root, ["seal", "--no-model", "--seal", seal, "--fail-on", "never"]).status).toBe(0);

  const shown = async (options: object, trust: string) => {
    const { findings } = await audit(root, options);
    expect(findings.map(({ provenance }) => provenance.trust)).toEqual([trust, trust]);
    return findings.map(({ id, action }) => `${id} ${action}`);
  };
  const plain = await shown({}, "unknown");
  expect(plain).toEqual([expect.stringContaining("quarantine"), expect.stringContaining("review")]);
  const byAuthor = policyFile(BY_AUTHOR);
  const byBranch = policyFile({ trust: { refs: ["main"] } });
  for (const options of [{ seal }, { policy: byAuthor }, { policy: byAuthor, since }, { policy: byBranch }])
    expect(await shown(options, "trusted")).toEqual(plain);
});
