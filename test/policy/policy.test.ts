import { readFileSync, symlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import fc from "fast-check";
import { describe, expect, it, vi, afterEach } from "vitest";
import { openBase } from "../../src/git/base.js";
import { updatePolicy } from "../../src/policy/accept.js";
import { ControlFiles } from "../../src/policy/control-files.js";
import { acceptedReasons, staleNotes, waiveGaps } from "../../src/policy/exceptions.js";
import { loadPolicy, parsePolicy } from "../../src/policy/load.js";
import { publishedSchema } from "../../src/policy/schema.js";
import { fitsAny, fitsWildcard } from "../../src/policy/wildcard.js";
import { repository } from "../git/repository.js";
import { project, writeFiles } from "../support/project.js";

const trusting = (author: string) => JSON.stringify({ trust: { authors: [author] } });
const load = (data: object) => loadPolicy({ cwd: project({ "p.json": JSON.stringify(data) }), policy: "p.json" });

afterEach(() => vi.unstubAllEnvs());

describe("the format", () => {
  it("is published as it is enforced", () => {
    const schema = publishedSchema();
    expect(JSON.parse(readFileSync("schema/policy.schema.json", "utf8"))).toEqual(schema);
    const validate = new Ajv({ validateFormats: false }).compile(schema);
    expect(validate({ trust: { authors: ["*@example.com"], refs: ["main"], signers: "allowed_signers" } })).toBe(true);
    expect(validate({ trust: { author: [] } })).toBe(false);
  });

  it.each([
    ['{"trusts": {}}', /unknown key "trusts"/],
    ['{"trust": {"Authors": []}}', /at trust: unknown key "Authors"/],
    ['{"trust": {"authors": "a@example.com"}}', /at trust\.authors: .*array/],
    ['{"version": 2, "later": true}', /has version 2/],
    ['{"accepted": [{"id": "a", "reason": " "}]}', /accepted\.0\.reason/],
    ['{"accepted": [{"id": "a", "reason": "r", "until": "01/02/2030"}]}', /accepted\.0\.until: .*YYYY-MM-DD/],
    ['{"accepted": [{"id": "a"}]}', /accepted\.0\.reason: missing/],
    ['{\n"seal": "a",\n}', /not valid JSON: .* at line 3$/],
    ["null", /not valid/],
    ["", /not valid JSON: it is empty/],
  ])("refuses %s", async (text, message) => {
    await expect(parsePolicy(Buffer.from(text), "p.json")).rejects.toThrow(message);
  });

  it.each(["utf8", "utf16le"] as const)("reads %s with a byte order mark", async (encoding) => {
    const policy = await parsePolicy(Buffer.from(`\ufeff${trusting("김@example.com")}\r\n`, encoding), "p.json");
    expect(policy.trust?.authors).toEqual(["김@example.com"]);
  });
});

describe("where the policy comes from", () => {
  it("takes the flag, then the base, then the user's, and never the target's own", async () => {
    const repo = repository();
    repo.commit({ ".memsweep/policy.json": trusting("base"), "ci.json": trusting("flag") });
    writeFiles(repo.root, { ".memsweep/policy.json": trusting("edited"), "ci.json": trusting("edited") });
    const author = async (policy?: string, since?: string) =>
      (await loadPolicy({ cwd: repo.root, policy }, new ControlFiles(openBase(repo.root, { since }))))?.trust?.authors;

    expect(await author()).toBeUndefined();
    vi.stubEnv("MEMSWEEP_HOME", project({ "policy.json": trusting("user") }));
    expect(await author()).toEqual(["user"]);
    expect(await author(undefined, "main")).toEqual(["base"]);
    expect(await author("ci.json", "main")).toEqual(["flag"]);
    expect(await author("ci.json")).toEqual(["edited"]);
    await expect(author("absent.json", "main")).rejects.toThrow(/does not exist at main/);
  });

  it("reads the policy and its files from the base whatever links the work tree has", async () => {
    const repo = repository();
    repo.commit({ "ci/policy.json": trusting("base"), "ci/pack.jsonl": "base" });
    const outside = project({ "policy.json": trusting("outside"), "pack.jsonl": "outside" });
    rmSync(join(repo.root, "ci"), { recursive: true });
    symlinkSync(outside, join(repo.root, "ci"));
    symlinkSync(repo.root, join(outside, "alias"));

    for (const path of ["ci/policy.json", join(outside, "alias/ci/policy.json")]) {
      const files = new ControlFiles(openBase(repo.root, { since: "main" }));
      const policy = await loadPolicy({ cwd: repo.root, policy: path }, files);
      expect(policy?.trust?.authors).toEqual(["base"]);
      expect(policy?.readFile("pack.jsonl", "pack").bytes.toString()).toBe("base");
    }
  });
});

describe("exceptions", () => {
  it("drops expired acceptances and points out stale ones in what was scanned", async () => {
    const policy = await load({
      accepted: [
        { id: "live", reason: "r", until: "2999-01-01" },
        { id: "expired", reason: "r", until: "2001-01-01" },
        { id: "unmatched", reason: "r", folder: "/here/app" },
        { id: "elsewhere", reason: "r", folder: "/there" },
      ],
    });
    expect([...acceptedReasons(policy, ["passed"]).keys()]).toEqual(["passed", "live", "unmatched", "elsewhere"]);
    const scanned = { root: "/here", targets: ["/here"], files: [] };
    expect(staleNotes(policy!, new Set(["live", "expired"]), scanned).map(({ message }) => message)).toEqual([
      expect.stringMatching(/expired is stale: it expired on 2001-01-01/),
      expect.stringMatching(/unmatched is stale: it matches no finding/),
    ]);
  });

  it("calls an acceptance with a path stale only if its file was read, or is gone", async () => {
    const root = project({ "app/CLAUDE.md": "", "app/unread.md": "" });
    const folder = join(root, "app");
    const policy = await load({
      accepted: [
        { id: "read", reason: "r", folder, path: "CLAUDE.md" },
        { id: "gone", reason: "r", folder, path: "AGENTS.md" },
        { id: "unread", reason: "r", folder, path: "unread.md" },
        { id: "shared", reason: "r", path: "CLAUDE.md" },
      ],
    });
    const notes = staleNotes(policy!, new Set(), { root, targets: [root], files: [{ path: "app/CLAUDE.md" }] });
    expect(notes.map(({ message }) => message.split(" ")[3])).toEqual(["read", "gone"]);
  });

  it.each([{ gap: "larger" }, { code: "over-limit" }])("waives only the gap named by %o", async (named) => {
    const policy = await load({ waivers: [{ path: "data/*.md", ...named, reason: "generated" }] });
    const gaps = [
      { path: "/here/data/a.md", code: "over-limit", reason: "larger than the limit" },
      { path: "/here/data/b.md", code: "unreadable", reason: "permission denied" },
      { path: "/here/CLAUDE.md", code: "over-limit", reason: "larger than the limit" },
    ];
    expect(waiveGaps(policy, gaps, "/here")).toMatchObject({
      skipped: gaps.slice(1),
      notes: [{ path: gaps[0]!.path }],
    });
  });

  it("loses no entry when writers overlap", async () => {
    const path = join(project(), "new/policy.json");
    const add = (id: string) =>
      updatePolicy(path, (policy) => ({ ...policy, accepted: [...(policy.accepted ?? []), { id, reason: "r" }] }));
    await Promise.all(["a", "b", "c"].map(add));
    expect(JSON.parse(readFileSync(path, "utf8")).accepted).toHaveLength(3);
  });
});

describe("wildcards", () => {
  it("agree with an anchored regular expression", () => {
    const word = (...letters: string[]) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
    fc.assert(
      fc.property(word("a", "b", "*"), word("a", "b"), (pattern, text) => {
        expect(fitsWildcard(pattern, text)).toBe(new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(text));
      }),
    );
  });

  it("ignore letter case but not look-alikes", () => {
    expect(fitsAny(["kim@example.com"], "Kim@Example.com")).toBe(true);
    expect(fitsAny(["kim@example.com"], "\u212aim@example.com")).toBe(false);
    expect(fitsAny(["*@example.com"], "a@example.com.example.net")).toBe(false);
  });
});
