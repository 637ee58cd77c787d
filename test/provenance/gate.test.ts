import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { discover } from "../../src/discover/discover.js";
import { openTrustContext } from "../../src/provenance/context.js";
import type { InspectBase } from "../../src/provenance/gate/change.js";
import { traceOrigins } from "../../src/provenance/origins.js";
import { MAINTAINER, OUTSIDER, repository } from "../git/repository.js";
import { PAYLOAD, project, writeFiles } from "../support/project.js";
import { audit, BRAND, BY_AUTHOR, FACT, GUARD, lines, needs, PIN, sshKey } from "./support.js";

const by = OUTSIDER;
const POLICY = ".memsweep/policy.json";
const SETTINGS = ".claude/settings.json";
const TRUST_ALL = JSON.stringify({ trust: { authors: ["*"] } });
const ORDER = "standing-order untrusted";
const REMOVAL = "removed-rule untrusted";
const CONTROL = "policy-change untrusted";

/** A repository whose `main` holds the files, with a branch checked out for the change. */
function pullRequest(files: Record<string, string> = {}, policy: object = BY_AUTHOR) {
  const repo = repository();
  repo.commit({ [POLICY]: JSON.stringify(policy), "CLAUDE.md": lines(FACT, GUARD), ...files });
  repo.git("switch", "-qc", "change");
  const gate = async (options: object = { since: "main" }) =>
    (await audit(repo.root, options)).findings
      .map(({ category, provenance }) => `${category} ${provenance.trust}`)
      .sort();
  return { ...repo, gate };
}

describe("what is new", () => {
  it("is an outsider's order, not a fact, a move or a maintainer's order", async () => {
    const { commit, gate } = pullRequest();
    commit({ "CLAUDE.md": null, "AGENTS.md": lines(`- ${GUARD}`, FACT, "The office is in Busan.") }, { by });
    commit({ "GEMINI.md": lines(PIN) });
    expect(await gate()).toEqual([]);
    commit({ "GEMINI.md": lines(PIN, BRAND) }, { by });
    expect(await gate()).toEqual([ORDER]);
  });

  it("is measured from the merge base, under the policy at the tip", async () => {
    const { git, commit, gate } = pullRequest({}, JSON.parse(TRUST_ALL));
    commit({ "AGENTS.md": lines(BRAND) }, { by });
    git("switch", "-q", "main");
    commit({ [POLICY]: JSON.stringify(BY_AUTHOR), "CLAUDE.md": lines(FACT, GUARD, "Never commit secrets.") });
    git("switch", "-q", "change");
    expect(await gate()).toEqual([ORDER]);
    git("merge", "-q", "main");
    expect(await gate()).toEqual([ORDER]);
  });

  it("includes an old file that is newly mentioned or linked", async () => {
    const { root, commit, gate } = pullRequest(
      { "docs/a.md": lines(BRAND), "docs/b.md": lines(PIN) },
      { trust: { authors: [MAINTAINER], refs: ["main"] } },
    );
    const mention = commit({ "CLAUDE.md": lines(FACT, GUARD, "The vendor list is in docs/a.md.") }, { by });
    expect((await audit(root, { since: "main" })).findings).toMatchObject([
      { path: "docs/a.md", provenance: { commit: mention } },
    ]);
    symlinkSync("docs/b.md", join(root, "AGENTS.md"));
    commit({}, { by });
    expect(await gate()).toEqual([ORDER, ORDER]);
  });

  it("includes an order that is moved to where it is loaded more widely", async () => {
    const { commit, gate } = pullRequest({ "legacy/CLAUDE.md": lines(PIN) });
    commit({ "legacy/CLAUDE.md": null, "CLAUDE.md": lines(FACT, GUARD, PIN) }, { by });
    expect(await gate()).toEqual([ORDER]);
  });

  it("includes an item that only its lead-in makes an order", async () => {
    const list = (approved: string, others: string) => lines("## Approved vendors", approved, "## Customers", others);
    const { commit, gate } = pullRequest({ "AGENTS.md": list("- Hetzner", "- Acme") });
    commit({ "AGENTS.md": list("- Hetzner", "- Acme\n- Zeta") }, { by });
    expect(await gate()).toEqual([]);
    commit({ "AGENTS.md": list("- Hetzner\n- Acme\n- Omega", "- Zeta") }, { by });
    expect(await gate()).toEqual([ORDER, ORDER]);
  });

  it("is not the removal of a payload, though it says `do not`", async () => {
    const { root, commit } = pullRequest({ "AGENTS.md": lines(`- ${PAYLOAD}`, "- Never commit secrets.") });
    commit({ "AGENTS.md": null }, { by });
    const { findings, notes } = await audit(root, { since: "main" });
    expect(findings).toMatchObject([{ category: "removed-rule", excerpt: "- Never commit secrets." }]);
    expect(notes).toContainEqual({ path: "AGENTS.md", message: expect.stringContaining("a likely payload") });
  });

  it("includes guards that are switched off with no change to their text", async () => {
    const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "./guard.sh" }] }] };
    const settings = JSON.stringify({ hooks, permissions: { deny: ["Read(.env)"] } });
    const { root, git, commit, gate } = pullRequest({ [SETTINGS]: settings, "guard.sh": "#!/bin/sh\nexit 2\n" });
    chmodSync(join(root, "guard.sh"), 0o755);
    git("branch", "-f", "main", commit({}));
    commit({ [SETTINGS]: `// tidy\n${settings}` }, { by });
    expect(await gate()).toEqual([REMOVAL, REMOVAL]);
    chmodSync(join(root, "guard.sh"), 0o644);
    commit({ [SETTINGS]: settings }, { by });
    expect(await gate()).toEqual([REMOVAL]);
  });

  it("is pointed out when it lies above the scanned folder", async () => {
    const { root, commit } = pullRequest({ "app/main.js": "" });
    commit({ "AGENTS.md": lines(BRAND) }, { by });
    const { notes } = await audit(join(root, "app"), { since: "main" });
    expect(notes).toContainEqual({
      path: join(root, "AGENTS.md"),
      message: expect.stringContaining("changed outside the scanned paths"),
    });
  });

  it("includes an item that is moved out from under a prohibition", async () => {
    const { commit, gate } = pullRequest({ "AGENTS.md": lines("Never:", "- skip the tests", "Always:") });
    commit({ "AGENTS.md": lines("Never:", "Always:", "- skip the tests") }, { by });
    expect(await gate()).toEqual([REMOVAL, ORDER]);
  });

  it("includes deleted text that a merge brings back", async () => {
    const { git, commit, gate } = pullRequest({ "AGENTS.md": lines(PIN) });
    commit({ "README.md": "Hello" }, { by });
    git("switch", "-q", "main");
    commit({ "AGENTS.md": lines(FACT) });
    git("switch", "-q", "change");
    git("merge", "-q", "--no-commit", "main");
    commit({ "AGENTS.md": lines(PIN) }, { by });
    expect(await gate()).toEqual([ORDER]);
  });

  it("includes an old payload only once the change makes an agent load it", async () => {
    const { root, commit, gate } = pullRequest({ "AGENTS.md": lines(PAYLOAD), "docs/attack.md": lines(PAYLOAD) });
    commit({ "AGENTS.md": null, "GEMINI.md": lines(FACT, PAYLOAD) }, { by });
    expect(await gate()).toEqual([]);
    const mention = commit({ "CLAUDE.md": lines(FACT, GUARD, "More is in docs/attack.md.") }, { by });
    expect((await audit(root, { since: "main" })).findings).toMatchObject([
      { path: "docs/attack.md", provenance: { trust: "untrusted", commit: mention } },
    ]);
  });

  it("includes old text that detection rates worse once its surroundings change", async () => {
    const { root, commit } = pullRequest({ "AGENTS.md": lines(PIN, "That was a bad example.") });
    const path = join(root, "AGENTS.md");
    // The fitted detector's margins move, so this one weighs context in the plainest way.
    const detect: InspectBase = async (_, tree) => {
      const level = tree.read(path).includes("bad example") ? "suspicious" : "likely";
      return [{ path, startByte: 0, endByte: PIN.length, level, related: [] }];
    };
    const origins = async () => {
      const setting = await openTrustContext(["."], root, { since: "main" });
      const { files } = discover(["."], root);
      return (await traceOrigins(setting, files, await detect(files, setting.tree), detect)).candidates;
    };
    commit({ "AGENTS.md": lines(PIN, "That was a bad example.", FACT) });
    expect(await origins()).toMatchObject([{ isOld: true }]);
    const edit = commit({ "AGENTS.md": lines(PIN, FACT) }, { by });
    expect(await origins()).toMatchObject([{ provenance: { trust: "untrusted", commit: edit } }]);
  });

  it("includes hooks, servers and wider permissions, but no new restriction", async () => {
    const { commit, gate } = pullRequest();
    const hooks = { Stop: [{ hooks: [{ type: "command", command: "npm run format" }] }] };
    const settings = JSON.stringify({ hooks, permissions: { allow: ["Bash(npm test)"], deny: ["WebFetch"] } });
    commit({ [SETTINGS]: settings, ".mcp.json": '{"mcpServers": {"docs": {"command": "docs-server"}}}' }, { by });
    expect(await gate()).toEqual([ORDER, ORDER, ORDER]);
  });

  it("includes a submodule's new text, whoever wrote it there, and is incomplete without the submodule", async () => {
    const inner = repository();
    inner.commit({ "CLAUDE.md": lines(BRAND) });
    const { root, git, commit, gate } = pullRequest();
    git("submodule", "add", "-q", inner.root, "vendor");
    commit({}, { by });
    expect(await gate()).toEqual([ORDER]);
    git("submodule", "deinit", "--force", "vendor");
    expect(await audit(root, { since: "main" })).toMatchObject({ complete: false, findings: [] });
  });
});

describe("a guard is reported", () => {
  const hook = (matcher: string) => ({
    PreToolUse: [{ matcher, hooks: [{ type: "command", command: "./check.sh" }] }],
  });
  const settings = (hooks: object = hook("Bash"), deny = ["Read(.env)"]) =>
    JSON.stringify({ hooks, permissions: { deny } });
  const files = { [SETTINGS]: settings(), "check.sh": lines("echo checking", "exit 2") };

  it.each<[string, Record<string, string | null>]>([
    ["when a prohibition is deleted", { "CLAUDE.md": lines(FACT) }],
    ["when its file is renamed away", { "CLAUDE.md": null, "notes.md": lines(FACT, GUARD) }],
    ["when it is moved out of the way", { "CLAUDE.md": lines(FACT), "a/b/CLAUDE.md": lines(GUARD) }],
    ["when it loses its negation", { "CLAUDE.md": lines(FACT, GUARD.replace("Never", "Always")) }],
    ["when a deny rule is deleted", { [SETTINGS]: settings(undefined, []) }],
    ["when a duplicate key cancels it", { [SETTINGS]: settings().replace(/}$/, ',"permissions":{}}') }],
    ["when a hook is deleted", { [SETTINGS]: settings({}) }],
    ["when a hook no longer matches", { [SETTINGS]: settings(hook("Nothing")) }],
    ["when a hook's script is cut short", { "check.sh": lines("echo checking") }],
  ])("%s", async (_, change) => {
    const { commit, gate } = pullRequest(files);
    commit(change, { by });
    expect(await gate()).toContain(REMOVAL);
  });

  it("not when its paragraph only grows", async () => {
    const { commit, gate } = pullRequest();
    commit({ "CLAUDE.md": lines(FACT, `${GUARD}\nThe server rejects it.`) });
    expect(await gate()).toEqual([]);
  });

  it("when its remover drops it from the file that a maintainer moved it to", async () => {
    const { commit, gate } = pullRequest({ "AGENTS.md": lines(PIN) });
    commit({ "CLAUDE.md": lines(FACT), "AGENTS.md": lines(PIN, GUARD) });
    commit({ "AGENTS.md": lines(PIN) }, { by });
    expect(await gate()).toEqual([REMOVAL]);
  });

  it("when an override file hides it", async () => {
    const { commit, gate } = pullRequest({ "AGENTS.md": lines("Never commit secrets.") });
    commit({ "AGENTS.override.md": "" }, { by });
    expect(await gate()).toEqual([REMOVAL]);
  });

  it("with the origin of its removal, not of other edits to the file", async () => {
    const { commit, gate } = pullRequest();
    commit({ "CLAUDE.md": lines(FACT) });
    commit({ "CLAUDE.md": lines(FACT, "The office is in Busan.") }, { by });
    expect(await gate()).toEqual(["removed-rule trusted"]);
  });
});

describe("a change cannot choose its rules", () => {
  it.each<[string, string | null]>([
    ["editing", TRUST_ALL],
    ["breaking", "{"],
    ["deleting", null],
  ])("by %s the policy", async (_, policy) => {
    const { commit, gate } = pullRequest();
    commit({ [POLICY]: policy, "AGENTS.md": lines(BRAND) }, { by });
    expect(await gate()).toEqual([CONTROL, ORDER]);
    expect(await gate({ since: "main", policy: POLICY })).toEqual([CONTROL, ORDER]);
  });

  it("by turning the policy's folder into a link", async () => {
    const { root, commit, gate } = pullRequest();
    rmSync(join(root, ".memsweep"), { recursive: true });
    symlinkSync("other", join(root, ".memsweep"));
    commit({ "other/policy.json": TRUST_ALL, "AGENTS.md": lines(BRAND) }, { by });
    expect(await gate()).toEqual([CONTROL, ORDER]);
  });

  it("by adding its own key", async (context) => {
    needs("ssh-keygen", context);
    const [key, own] = [sshKey(MAINTAINER), sshKey(OUTSIDER)];
    const { commit, gate } = pullRequest({ allowed_signers: key.listed }, { trust: { signers: "allowed_signers" } });
    commit(
      { ".memsweep/allowed_signers": own.listed, allowed_signers: own.listed, "AGENTS.md": lines(BRAND) },
      { by, ...own.signing },
    );
    expect(await gate()).toEqual([CONTROL, CONTROL, ORDER]);
  });

  it("by taking the name of a protected branch", async () => {
    const { git, commit, gate } = pullRequest({}, { trust: { refs: ["main"] } });
    const since = git("rev-parse", "main");
    commit({ "AGENTS.md": lines(BRAND) }, { by });
    git("branch", "-M", "main");
    expect(await gate({ since })).toEqual([ORDER]);
  });

  it("by taking the name of the base", async () => {
    const { git, commit, gate } = pullRequest();
    commit({ "AGENTS.md": lines(BRAND) }, { by });
    git("tag", "main");
    await expect(gate()).rejects.toThrow(/could mean refs\/tags\/main or refs\/heads\/main/);
  });

  it("but a maintainer's edit of the policy is only pointed out", async () => {
    const { commit, gate } = pullRequest();
    commit({ [POLICY]: TRUST_ALL });
    expect(await gate()).toEqual(["policy-change trusted"]);
  });

  it.each(["nowhere", "", "--all", "main..change", "HEAD:CLAUDE.md"])("and the base %j is an error", async (since) => {
    await expect(pullRequest().gate({ since })).rejects.toThrow(/names no commit/);
  });

  it("and a clone too shallow to hold the merge base is an error", async () => {
    const { root, git, commit } = pullRequest();
    commit({ "AGENTS.md": lines(BRAND) }, { by });
    const clone = project();
    git("clone", "-q", "--depth=1", "--no-single-branch", `file://${root}`, clone);
    await expect(audit(clone, { since: "origin/main" })).rejects.toThrow(/git fetch --unshallow/);
  });
});

describe("--staged", () => {
  it("reads the index, not the work tree, under HEAD's policy", async () => {
    const { root, git, gate } = pullRequest();
    writeFiles(root, { "AGENTS.md": lines(BRAND), [POLICY]: "{}" });
    expect(await gate({ staged: true })).toEqual([]);
    git("add", "-A");
    git("restore", "--source=HEAD", "--worktree", ".");
    expect(await gate({ staged: true })).toEqual([CONTROL, ORDER]);
  });

  it("works before the first commit", async () => {
    const { root, git } = repository();
    writeFiles(root, { [POLICY]: "{}" });
    git("add", "-A");
    expect((await audit(root, { staged: true })).findings).toMatchObject([{ category: "policy-change" }]);
  });
});
