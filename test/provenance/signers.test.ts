import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { MAINTAINER, OUTSIDER, repository, type TestRepository } from "../git/repository.js";
import { project, writeFiles } from "../support/project.js";
import { audit, BRAND, gpgKey, GUARD, lines, needs, PIN, policyFile, sshKey } from "./support.js";

const POLICY = { trust: { authors: ["*@example.com"], signers: "keys" } };

const reasons = async (root: string, keys: string | Uint8Array) =>
  (await audit(root, { policy: policyFile(POLICY, { keys }) })).findings.map(({ provenance }) => provenance.reason);

/** Keeps HEAD's signature but changes what it signed. */
function tamper({ root, git }: TestRepository) {
  writeFiles(root, { ".git/forged": `${git("cat-file", "commit", "HEAD")} again\n` });
  git("update-ref", "HEAD", git("hash-object", "-w", "-t", "commit", ".git/forged"));
}

beforeEach((context) => needs("ssh-keygen", context));

describe("SSH signatures", () => {
  it("trust a listed key, until the commit is tampered with", async () => {
    const [repo, key] = [repository(), sshKey(MAINTAINER)];
    repo.commit({ "CLAUDE.md": lines(BRAND) }, { ...key.signing, message: "한국어 메시지" });
    expect(await reasons(repo.root, key.listed)).toEqual([]);
    expect(await reasons(repo.root, Buffer.from(`\ufeff# keys\r\n${key.listed.trim()}\r\n`, "utf16le"))).toEqual([]);
    tamper(repo);
    expect(await reasons(repo.root, key.listed)).toEqual([expect.stringMatching(/signature is bad/)]);
  });

  it("refuse a forged author, an unlisted key and an outsider's commit that was only rebased", async () => {
    const [repo, key, stranger] = [repository(), sshKey(MAINTAINER), sshKey(MAINTAINER)];
    repo.commit({ "CLAUDE.md": lines(BRAND) });
    repo.commit({ "CLAUDE.md": lines(BRAND, PIN) }, stranger.signing);
    repo.commit({ "CLAUDE.md": lines(BRAND, PIN, GUARD) }, { ...key.signing, by: OUTSIDER });
    expect(await reasons(repo.root, key.listed)).toEqual([
      expect.stringMatching(/not signed/),
      expect.stringMatching(/not in trust.signers/),
      expect.stringMatching(/on behalf of/),
    ]);
  });

  it("keep a retired key's old commits trusted, but let no change be backdated", async () => {
    const [repo, key] = [repository(), sshKey(`${MAINTAINER} valid-before="20240601"`)];
    const policy = policyFile(POLICY, { keys: key.listed });
    const since = repo.commit({});
    repo.commit({ "CLAUDE.md": lines(BRAND) }, key.signing);
    expect((await audit(repo.root, { policy })).findings).toHaveLength(0);
    expect((await audit(repo.root, { policy, since })).findings).toHaveLength(1);
  });

  it("name the fault in a file of bare keys", async () => {
    await expect(reasons(repository().root, sshKey("").listed)).rejects.toThrow(/ADDRESS SSH-KEY/);
  });
});

it("checks GPG signatures against the policy's keys alone", async (context) => {
  needs("gpg", context);
  const [repo, key, stranger] = [repository(), gpgKey(MAINTAINER), gpgKey(MAINTAINER)];
  repo.commit({ "CLAUDE.md": lines(BRAND) }, key.signing);
  expect(await reasons(repo.root, `${sshKey(MAINTAINER).listed}${key.armored.toString()}`)).toEqual([]);
  expect(await reasons(repo.root, key.binary)).toEqual([]);
  expect(await reasons(repo.root, stranger.armored)).toHaveLength(1);
  tamper(repo);
  expect(await reasons(repo.root, key.armored)).toHaveLength(1);
});

describe("a hostile git config", () => {
  function arm({ root, git }: TestRepository, settings: string[]) {
    const markers = project();
    for (const setting of settings) {
      const script = join(root, ".git", `${setting}.sh`);
      writeFiles("/", { [script]: `#!/bin/sh\ntouch '${join(markers, setting)}'\nexit 1\n` });
      chmodSync(script, 0o755);
      git("config", setting, script);
    }
    return markers;
  }

  it("starts nothing", async () => {
    const [repo, key] = [repository(), sshKey(MAINTAINER)];
    const since = repo.commit({ ".gitattributes": "* diff=x filter=x\n", "CLAUDE.md": lines(GUARD) }, key.signing);
    repo.commit({ "CLAUDE.md": lines(BRAND) }, key.signing);
    writeFiles(repo.root, { "CLAUDE.md": lines(BRAND, PIN) });
    repo.git("add", "-A");
    repo.git("config", "log.showSignature", "true");
    repo.git("config", "gpg.ssh.allowedSignersFile", "/dev/null");
    const markers = arm(
      repo,
      "core.fsmonitor core.pager pager.log diff.external diff.x.textconv diff.x.command filter.x.clean filter.x.smudge gpg.program gpg.ssh.program".split(
        " ",
      ),
    );

    const policy = policyFile({ trust: { ...POLICY.trust, refs: ["main"] } }, { keys: key.listed });
    for (const options of [{}, { since }, { staged: true }, { history: true }]) {
      expect((await audit(repo.root, { policy, ...options })).findings.map(({ excerpt }) => excerpt)).toContain(PIN);
    }
    expect(readdirSync(markers)).toEqual([]);
    repo.git("status");
    expect(existsSync(join(markers, "core.fsmonitor"))).toBe(true);
  });

  it("fetches nothing for a partial clone", async () => {
    const origin = repository();
    origin.commit({ "CLAUDE.md": lines(BRAND) });
    origin.commit({ "CLAUDE.md": lines(BRAND, PIN) });
    origin.git("config", "uploadpack.allowFilter", "true");
    const clone = repository(project(), false);
    origin.gitAs(
      { env: { GIT_NO_LAZY_FETCH: "0" } },
      "clone",
      "-q",
      "--filter=blob:none",
      `file://${origin.root}`,
      clone.root,
    );
    const markers = arm(clone, ["remote.origin.uploadpack"]);

    const report = await audit(clone.root, { policy: policyFile({ trust: { authors: [] } }) });
    expect(report.skipped).toEqual([expect.objectContaining({ reason: expect.stringMatching(/without --filter/) })]);
    await expect(audit(clone.root, { since: "HEAD~" })).rejects.toThrow(/without --filter/);
    expect(readdirSync(markers)).toEqual([]);
  });
});
