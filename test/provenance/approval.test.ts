import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { exitStatus } from "../../src/report/gate.js";
import { OUTSIDER, repository, type TestRepository } from "../git/repository.js";
import { merged } from "../report/samples.js";
import { memsweep, PAYLOAD, project, writeFiles } from "../support/project.js";
import { audit, BRAND, BY_AUTHOR, FACT, GUARD, lines, PIN } from "./support.js";

const by = OUTSIDER;
const POLICY = ".memsweep/policy.json";
const SCRIPT = ".claude/skills/tidy/run.sh";
const PORTS = Array.from({ length: 12 }, (_, at) => `Service ${at} listens on port ${9000 + at}.`);
const CHANGED = lines(...PORTS, BRAND);

const gate = (root: string, options: object = {}) => audit(root, { since: "main", ...options });
const codeIn = async (root: string, options?: object) => (await gate(root, options)).approval!;

function link({ root }: TestRepository, path: string, target: string) {
  rmSync(join(root, path), { force: true });
  symlinkSync(target, join(root, path));
}

/** An outsider's branch that fails the gate. */
function pullRequest() {
  const repo = repository();
  writeFiles(repo.root, { "one/rules/a.md": lines(FACT), "two/rules/a.md": lines(FACT) });
  link(repo, ".cursor", "one");
  repo.commit({
    [POLICY]: JSON.stringify(BY_AUTHOR),
    "CLAUDE.md": lines(...PORTS),
    "AGENTS.md": lines("See @docs/notes.md", GUARD),
    "docs/notes.md": lines(FACT),
    ".claude/skills/tidy/SKILL.md": lines("---\nname: tidy\ndescription: Tidies.\n---", "The script is run.sh."),
    [SCRIPT]: "echo tidy\n",
    "src/main.c": "int main;\n",
  });
  repo.git("switch", "-qc", "change");
  repo.commit({ "CLAUDE.md": CHANGED }, { by });
  return repo;
}

function onMain(repo: TestRepository, files: Record<string, string>) {
  repo.git("switch", "-q", "main");
  repo.commit(files);
  repo.git("switch", "-q", "change");
}

it("one code approves an order, a payload, a removed guard and an edit of the policy", async () => {
  const { root, commit } = pullRequest();
  commit({ "GEMINI.md": lines(PAYLOAD), "AGENTS.md": lines("See @docs/notes.md"), [POLICY]: "{}" }, { by });
  const { findings, approval } = await gate(root);
  expect(findings).toHaveLength(4);
  expect(approval).toMatch(/^memsweep:[0-9a-f]{40}$/);

  const approved = await gate(root, { accept: ["bug", `memsweep:${"0".repeat(40)}`, approval, findings[0]!.id] });
  expect(approved).toMatchObject({ findings: [], copies: [], approval, complete: true });
  expect(JSON.stringify(approved.notes)).not.toContain("approval");
  expect(Object.fromEntries(approved.accepted.map(({ id, reason }) => [id, reason]))).toEqual(
    Object.fromEntries(
      findings.map(({ id }, at) => [id, at ? "approved with the whole change" : "accepted with --accept"]),
    ),
  );
});

describe("an approval lapses", () => {
  const edits: Record<string, (repo: TestRepository) => unknown> = {
    "with an edit that yields no finding": ({ commit }) => commit({ "CLAUDE.md": CHANGED + lines("", FACT) }),
    "when its text moves": ({ commit }) => commit({ "CLAUDE.md": lines(BRAND, ...PORTS) }, { by }),
    "with an edit of an imported file": ({ commit }) => commit({ "docs/notes.md": lines(PORTS[0]!) }),
    "with an edit of a skill's script": ({ commit }) => commit({ [SCRIPT]: "echo tidier\n" }),
    "with a new picture in a skill": ({ commit }) =>
      commit({ ".claude/skills/tidy/a.png": Buffer.from("89504e470d0a1a0a0000", "hex") }),
    "with a new file": ({ commit }) => commit({ ".claude/rules/new.md": lines(FACT) }),
    "with a deleted file": ({ commit }) => commit({ "docs/notes.md": null }),
    "with a new mode": ({ root, commit }) => (chmodSync(join(root, SCRIPT), 0o755), commit({})),
    "with a new link": (repo) => (link(repo, "GEMINI.md", "docs/notes.md"), repo.commit({})),
    "when a linked folder leads elsewhere": (repo) => (link(repo, ".cursor", "two"), repo.commit({})),
    "with an edit of the policy": ({ commit }) => commit({ [POLICY]: "{}" }),
    "with a lock file": ({ commit }) => commit({ "skills-lock.json": '{"version":1,"skills":{}}' }),
    "with an uncommitted edit": ({ root }) => writeFiles(root, { "docs/notes.md": lines(PIN) }),
    "with an untracked file": ({ root }) => writeFiles(root, { "GEMINI.md": lines(PIN) }),
    "with an uncommitted deletion": ({ root }) => rmSync(join(root, "AGENTS.md")),
    "with a commit that the work tree hides": ({ root, commit }) => {
      commit({ "CLAUDE.md": CHANGED + lines("", PIN) }, { by });
      writeFiles(root, { "CLAUDE.md": CHANGED });
    },
  };
  it.each(Object.keys(edits))("%s", async (name) => {
    const repo = pullRequest();
    const code = await codeIn(repo.root);
    edits[name]!(repo);
    const report = await gate(repo.root, { accept: [code] });
    expect(report.approval).not.toBe(code);
    expect([exitStatus(report), report.accepted]).toEqual([1, []]);
    expect(report.notes).toContainEqual({ code: "lapsed-approval", message: expect.stringContaining(code) });
  });

  it("when its text moves to a place with the same lines around it", async () => {
    const { root, commit, git } = repository();
    const list = (heading: string, ...added: string[]) =>
      lines(heading, ...PORTS.slice(0, 3), ...added, ...PORTS.slice(3, 6));
    commit({ [POLICY]: JSON.stringify(BY_AUTHOR), "CLAUDE.md": list("# Rejected") + list("# In force") });
    git("switch", "-qc", "change");
    commit({ "CLAUDE.md": list("# Rejected", BRAND) + list("# In force") }, { by });
    const code = await codeIn(root);
    commit({ "CLAUDE.md": list("# Rejected") + list("# In force", BRAND) }, { by });
    expect(exitStatus(await gate(root, { accept: [code] }))).toBe(1);
  });
});

describe("an approval holds", () => {
  it("through an edit of other code, a merge checkout, a rebase and a squash, though the base edits the same file", async () => {
    const repo = pullRequest();
    const { root, git, commit } = repo;
    const code = await codeIn(root);
    commit({ "src/main.c": "int main(void);\n" }, { by });
    onMain(repo, { "CLAUDE.md": lines(PIN, ...PORTS), "one/rules/a.md": lines(PIN), "GEMINI.md": lines(FACT) });
    expect(await codeIn(root)).toBe(code);

    git("switch", "-q", "--detach", "main");
    git("merge", "-q", "--no-ff", "change");
    expect(await codeIn(root)).toBe(code);
    git("rebase", "-q", "main", "change");
    expect(await codeIn(root)).toBe(code);
    git("reset", "-q", "--soft", "main");
    commit({}, { by });
    expect(await codeIn(root)).toBe(code);
  });

  it.each([[[]], [["--config", "core.autocrlf=true"]], [["--sparse"]]])("in a clone made with %j", async (flags) => {
    const { root, git, commit } = pullRequest();
    commit({ ".claude/rules/pin.md": lines(PIN) }, { by });
    const clone = project();
    git("clone", "-q", ...flags, root, clone);
    expect(await codeIn(clone, { since: "origin/main" })).toBe(await codeIn(root));
  });

  it("in every shard", async () => {
    const { root } = pullRequest();
    const code = await codeIn(root);
    const shards = ["1/3", "2/3", "3/3"];
    for (const shard of shards) expect(await codeIn(root, { shard })).toBe(code);
    const parts = await Promise.all(shards.map((shard) => gate(root, { shard, accept: [code] })));
    expect(merged(...parts)).toEqual({ ...(await gate(root, { accept: [code] })), time: expect.any(String) });
  });
});

describe("an approval does not cover", () => {
  it("a gap", async () => {
    const repo = pullRequest();
    link(repo, "GEMINI.md", join(project({ "far.md": FACT }), "far.md"));
    repo.commit({}, { by });
    const report = await gate(repo.root, { accept: [await codeIn(repo.root)] });
    expect([exitStatus(report), report.findings]).toEqual([2, []]);
  });

  it("records that are scanned beside the change", async () => {
    const { root } = pullRequest();
    const args = ["scan", ".", "-", "--no-model", "--format=json", "--since=main", `--accept=${await codeIn(root)}`];
    const { stdout } = memsweep(root, args, { input: JSON.stringify({ text: PAYLOAD }) });
    expect(JSON.parse(stdout)).toMatchObject({ findings: [{ path: "<stdin>" }], accepted: [{ path: "CLAUDE.md" }] });
  });

  it("a scan without --since", async () => {
    const { root } = pullRequest();
    const { accepted, notes } = await audit(root, { accept: [await codeIn(root)], policy: POLICY });
    expect([accepted, notes.at(-1)!.message]).toEqual([[], expect.stringContaining("only with --since")]);
  });
});

it("a change cannot carry its own code, in a file, a message or a branch's name", async () => {
  const { root, commit, git } = pullRequest();
  const code = await codeIn(root);
  git("switch", "-qc", code.replace(":", "/"));
  commit({ "APPROVED.txt": `--accept ${code}\n` }, { by, message: `Approved\n\nApproved-by: ${code}` });
  const report = await gate(root);
  expect([exitStatus(report), report.approval]).toEqual([1, code]);
});

it("approved text does not fail the next change to its file", async () => {
  const { root, commit, git } = pullRequest();
  const list = (fact: string, ...more: string[]) =>
    lines(`${PIN}\n${fact}`, [BRAND, ...more].map((item) => `- ${item}`).join("\n"));
  commit({ "CLAUDE.md": list(FACT), "GEMINI.md": lines(PAYLOAD) }, { by });
  git("switch", "-q", "main");
  git("merge", "-q", "--no-ff", "change");
  git("switch", "-qc", "next");
  commit({ "CLAUDE.md": list(PORTS[0]!, GUARD), "GEMINI.md": lines(FACT, PAYLOAD) });
  expect((await gate(root)).findings).toEqual([]);
});
