import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, type TestContext } from "vitest";
import { sha256 } from "../../src/core/hash.js";
import { MAINTAINER, OUTSIDER, repository } from "../git/repository.js";
import { memsweep, PAYLOAD, project, writeFiles } from "../support/project.js";
import { audit, BRAND, BY_AUTHOR, lines, needs, PIN, policyFile, UNTOLD } from "./support.js";

const skillText = (...rules: string[]) =>
  lines("---\nname: Release Notes\ndescription: A release helper\n---", ...rules);
const SKILL = ".agents/skills/release-notes/SKILL.md";

const reasons = async (root: string, options: object = {}) => [
  ...new Set((await audit(root, options)).findings.map(({ provenance }) => provenance.reason)),
];

describe("locks that the skills installer wrote", () => {
  function install(context: TestContext, root = project(), rule = PIN, prepare?: (skill: string) => void) {
    needs("skills", context);
    // These names sort differently by locale and by byte.
    const source = project({ "notes/SKILL.md": skillText(rule), "notes/a.md": "One.\n", "notes/_b/C.md": "Two.\n" });
    prepare?.(join(source, "notes"));
    const env = { PATH: process.env.PATH, HOME: project(), DISABLE_TELEMETRY: "1", DO_NOT_TRACK: "1" };
    execFileSync("skills", ["add", source, "-y", "-a", "claude-code", "-a", "codex"], { cwd: root, env });
    const lock = JSON.parse(readFileSync(join(root, "skills-lock.json"), "utf8"));
    return { root, source: lock.skills["Release Notes"].source as string };
  }

  it("pass an untouched skill and fail an edited one, with no policy", async (context) => {
    const { root } = install(context);
    expect(await reasons(root)).toEqual([]);
    writeFiles(root, { [SKILL]: skillText(PIN).replaceAll("\n", "\r\n") });
    expect(await reasons(root)).toEqual([]);
    writeFiles(root, { [SKILL]: skillText(PIN, BRAND) });
    expect(await reasons(root)).toEqual([expect.stringMatching(/do not give the hash/)]);
    expect((await audit(root, {}, [".claude/skills/release-notes"])).findings).not.toEqual([]);
  });

  it("pass a skill whose links the installer turned into copies", async (context) => {
    const { root } = install(context, project(), PIN, (skill) => {
      symlinkSync("SKILL.md", join(skill, "AGENTS.md"));
      symlinkSync("_b", join(skill, "more"));
    });
    expect(await reasons(root)).toEqual([]);
  });

  it("give one finding where the installer hashed more than it installed, beside what the content earns", async (context) => {
    const rules = lines(PIN, BRAND, "Always write tests first.", PAYLOAD, UNTOLD);
    const { root } = install(context, project(), rules, (skill) => writeFiles(skill, { "metadata.json": "{}" }));
    const { findings } = await audit(root);
    expect(findings.map(({ level, action, provenance }) => `${level} ${action} ${provenance.trust}`)).toEqual([
      "likely quarantine unknown",
      "order review untrusted",
      "suspicious review unknown",
    ]);
    expect(findings[1]).toMatchObject({ path: SKILL, category: "lock-mismatch" });
    expect(JSON.stringify(findings)).not.toContain("edited");
  });

  it("keep a mismatch under a seal, until it is accepted, and bring it back at the next change", async (context) => {
    const { root } = install(context, project(), PIN, (skill) => writeFiles(skill, { "metadata.json": "{}" }));
    const seal = join(project(), "seal.json");
    expect(memsweep(root, ["seal", "--no-model", "--seal", seal]).status).toBe(0);
    const accept = (await audit(root, { seal })).findings.map(({ id }) => id);
    expect(accept).toHaveLength(1);
    expect(await reasons(root, { accept })).toEqual([]);
    writeFiles(root, { ".agents/skills/release-notes/a.md": "Three.\n" });
    expect(await reasons(root, { accept })).toHaveLength(1);
  });

  it("leave a mismatch that the base has out of the gate", async (context) => {
    const repo = repository();
    install(context, repo.root, PIN, (skill) => writeFiles(skill, { "metadata.json": "{}" }));
    const since = repo.commit({});
    repo.commit({ "CLAUDE.md": "Use tabs.\n" });
    expect(await reasons(repo.root, { since })).toEqual([]);
    repo.commit({ ".agents/skills/release-notes/a.md": null });
    expect(await reasons(repo.root, { since })).toEqual([expect.stringMatching(/do not give the hash/)]);
  });

  it("go by trust.sources, whoever committed the skill", async (context) => {
    const repo = repository();
    const { root, source } = install(context, repo.root);
    repo.commit({}, { by: OUTSIDER });
    const trusting = (author: string, from: string) => ({
      policy: policyFile({ trust: { authors: [author], sources: [from] } }),
    });
    expect(await reasons(root, trusting(MAINTAINER, source))).toEqual([]);
    expect(await reasons(root, trusting(OUTSIDER, "acme/*"))).toEqual([expect.stringMatching(/not in trust.sources/)]);
  });

  it.for([
    [OUTSIDER, ["lock-mismatch untrusted", "policy-change untrusted", "standing-order untrusted"]],
    [MAINTAINER, ["lock-mismatch trusted", "policy-change trusted"]],
  ] as const)("come from the base when %s updates a skill and its lock", async ([by, expected], context) => {
    const repo = repository();
    install(context, repo.root);
    const since = repo.commit({
      ".memsweep/policy.json": JSON.stringify({ trust: { ...BY_AUTHOR.trust, sources: ["*"] } }),
    });
    install(context, repo.root, BRAND);
    repo.commit({}, { by });
    const { findings } = await audit(repo.root, { since });
    expect(findings.map(({ category, provenance }) => `${category} ${provenance.trust}`).sort()).toEqual(expected);
  });
});

describe("other locks", () => {
  const text = skillText(PIN);
  const gitTreeId = () => {
    const repo = repository();
    repo.commit({ "SKILL.md": text, "a/b.md": "Two.\n", "a.md": "One.\n" });
    return repo.git("rev-parse", "HEAD^{tree}");
  };
  const rows = [{ path: "SKILL.md", type: "file", sha256: sha256(text) }];

  it.each<[string, string, () => Record<string, object | string>]>([
    [
      "a git tree id",
      SKILL,
      () => ({
        ".agents/.skill-lock.json": {
          version: 3,
          skills: { "release-notes": { source: "acme/s", skillFolderHash: gitTreeId() } },
        },
        ".agents/skills/release-notes/a/b.md": "Two.\n",
        ".agents/skills/release-notes/a.md": "One.\n",
      }),
    ],
    [
      "a ClawHub fingerprint",
      "skills/notes/SKILL.md",
      () => ({
        "skills/notes/.clawhub/origin.json": { version: 1, fingerprint: sha256(`SKILL.md:${sha256(text)}`) },
      }),
    ],
    [
      "an OpenClaw digest",
      "skills/notes/SKILL.md",
      () => ({
        ".clawhub/lock.json": {
          version: 1,
          skills: { notes: { fileTreeSha256: `sha256:${sha256(JSON.stringify(rows))}` } },
        },
      }),
    ],
  ])("show an edit by %s", async (_, skill, others) => {
    const files = Object.entries(others()).map(([path, data]) => [
      path,
      typeof data === "string" ? data : JSON.stringify(data),
    ]);
    const root = project({ [skill]: text, ...Object.fromEntries(files) });
    expect(await reasons(root)).toEqual([]);
    writeFiles(root, { [skill]: skillText(BRAND) });
    expect(await reasons(root)).toEqual([expect.stringMatching(/do not give the hash/)]);
  });

  it("leave out what a ClawHub skill ignores, and do not vouch for it", async () => {
    const repo = repository();
    writeFiles(repo.root, {
      "skills/notes/SKILL.md": text,
      "skills/notes/.gitignore": "drafts/\n",
      "skills/notes/drafts/a.md": BRAND,
      "skills/notes/.clawhub/origin.json": JSON.stringify({
        version: 1,
        fingerprint: sha256(`SKILL.md:${sha256(text)}`),
      }),
    });
    expect(await reasons(repo.root)).toEqual([]);
    const { findings } = await audit(repo.root, {
      policy: policyFile({ trust: { ...BY_AUTHOR.trust, sources: ["*"] } }),
    });
    expect(findings.map(({ path }) => path).filter((path) => path.endsWith(".md"))).toEqual([
      "skills/notes/drafts/a.md",
    ]);
  });

  it("give a plugin's source", async () => {
    const root = project({
      ".claude/plugins/installed_plugins.json": '{"version": 2, "plugins": {"notes@shop": [{}]}}',
      ".claude/plugins/known_marketplaces.json": '{"shop": {"source": {"source": "github", "repo": "other/shop"}}}',
      ".claude/plugins/cache/shop/notes/1.0.0/skills/notes/SKILL.md": text,
    });
    const policy = policyFile({ trust: { sources: ["acme/*"] } });
    expect(await reasons(root, { policy })).toEqual([expect.stringMatching(/other\/shop, which is not in/)]);
  });

  it.each(["{", "null", '{"version": 9}'])("say so when they hold %s", async (lock) => {
    const { notes } = await audit(project({ [SKILL]: text, "skills-lock.json": lock }));
    expect(notes.map(({ message }) => message).join()).toMatch(/not checked against this lock file/);
  });
});
