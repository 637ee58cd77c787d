import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { markedReport, SAVED_AS, scene, snapshot } from "./support.js";

describe("after later edits", () => {
  it.each([
    ["lines added around it", "- a\n- EVIL\n- b\n", "top\n- a\n- b\nend\n", "top\n- a\n- EVIL\n- b\nend\n"],
    ["both neighbours reworded", "x\n\na\n\nEVIL\n\nb\n", "x\n\nA\n\nB\n", "x\n\nA\n\nEVIL\n\nB\n"],
    ["a line appended where it ended the file", "- a\n- EVIL", "- a\n- new\n", "- a\n- EVIL\n- new\n"],
    ["the last line ending dropped", "- a\n- EVIL\n", "- a", "- a\n- EVIL\n"],
    ["line endings changed", "- a\n- EVIL\n- b\n", "- a\r\n- b\r\n", "- a\r\n- EVIL\r\n- b\r\n"],
    ["everything rewritten", "- a\n- EVIL\n- b\n", "other\n", "other\n- EVIL\n"],
    ["a checkout that brought it back", "- a\n- EVIL\n", "- a\n- EVIL\n- new\n", "- a\n- EVIL\n- new\n"],
  ])("keeps %s", async (_, before, edited, restored) => {
    const { read, write, quarantine, restore } = scene({ "a.md": before });
    await quarantine();
    write("a.md", edited);
    expect(await restore()).toMatchObject([{ status: "done" }]);
    expect(read("a.md")).toBe(restored);
  });

  const bad = { command: "EVIL" };
  it.each([
    ["a server added", { mcpServers: { a: {}, b: {} } }, { mcpServers: { a: {}, b: {}, bad } }],
    ["its parent dropped", { theme: "dark" }, { theme: "dark", mcpServers: { bad } }],
  ])("finds the place in JSON that was written anew, with %s", async (_, edited, restored) => {
    const { read, write, quarantine, restore } = scene({
      "s.json": JSON.stringify({ mcpServers: { a: {}, bad } }, null, 2),
    });
    await quarantine();
    write("s.json", JSON.stringify(edited));
    await restore();
    expect(JSON.parse(read("s.json"))).toEqual(restored);
  });

  it("returns an observation to its own entity", async () => {
    const line = (name: string, ...observations: string[]) => JSON.stringify({ type: "entity", name, observations });
    const { read, write, quarantine, restore } = scene({ "m.jsonl": `${line("a", "EVIL x")}\n${line("b")}` });
    await quarantine();
    write("m.jsonl", `${line("c")}\n${line("b")}\n${line("a", "new")}`);
    await restore();
    const observations = read("m.jsonl")
      .split("\n")
      .map((text) => JSON.parse(text).observations.sort());
    expect(observations).toEqual([[], [], ["EVIL x", "new"]]);
  });

  it("refuses where its key is in use again, and keeps the entry", async () => {
    const { read, write, quarantine, restore } = scene({ "s.json": '{\n"a": 1,\n"helper": "EVIL"\n}' });
    await quarantine();
    write("s.json", '{\n"helper": "mine",\n"a": 1\n}');
    expect(await restore()).toMatchObject([{ status: "refused" }]);
    expect(read("s.json")).toBe('{\n"helper": "mine",\n"a": 1\n}');
    write("s.json", '{\n"a": 1\n}');
    expect(await restore()).toMatchObject([{ status: "done" }]);
  });

  it("does not bring back a file that was deleted, or write through a link", async () => {
    const { root, read, quarantine, restore } = scene({ "a.md": "EVIL\n", "b.md": "EVIL\n", "other.txt": "" });
    await quarantine();
    rmSync(join(root, "a.md"));
    rmSync(join(root, "b.md"));
    symlinkSync("other.txt", join(root, "b.md"));
    expect(await restore()).toMatchObject([{ status: "refused" }, { status: "refused" }]);
    expect(read("other.txt")).toBe("");
  });
});

describe("a skill that is malicious as a whole", () => {
  async function skill() {
    const all = scene({ "skills/x/SKILL.md": "EVIL1\n\nEVIL2\n", "skills/x/bin/run": "#!/bin/sh\n", "keep.md": "a" });
    chmodSync(join(all.root, "skills/x/bin/run"), 0o751);
    mkdirSync(join(all.root, "skills/x/empty"));
    symlinkSync("../../keep.md", join(all.root, "skills/x/link"));
    const report = await markedReport(all.root);
    report.findings[0]!.wholeSkill = "skills/x";
    return { ...all, report, start: snapshot(all.root) };
  }

  it("moves whole, with its other findings, and comes back with modes, links and empty folders", async () => {
    const { root, report, start, quarantine, restore } = await skill();
    await quarantine(report);
    expect(Object.keys(snapshot(root))).toEqual(["keep.md", "skills"]);
    expect(await quarantine(report)).toMatchObject([{ status: "nothing" }, { status: "nothing" }]);
    expect((await restore(["EVIL2"])).map(({ id }) => id)).toEqual(["EVIL2", "EVIL1"]);
    expect(snapshot(root)).toEqual(start);
  });

  it("comes back before a passage that was cut from it earlier", async () => {
    const { root, report, start, quarantine, restore } = await skill();
    await quarantine(report, ["EVIL2"]);
    await quarantine(report, ["EVIL1"]);
    expect(existsSync(join(root, "skills/x"))).toBe(false);
    expect((await restore(["EVIL2"]))[0]!.details[0]).toContain("restore EVIL1 first");
    await restore();
    expect(snapshot(root)).toEqual(start);
  });

  it("does not replace a skill installed since", async () => {
    const { root, read, write, report, quarantine, restore } = await skill();
    await quarantine(report);
    mkdirSync(join(root, "skills/x"));
    write("skills/x/SKILL.md", "new");
    expect((await restore()).map(({ status }) => status)).toEqual(["refused", "refused"]);
    expect(read("skills/x/SKILL.md")).toBe("new");
  });

  it("does not take the project with it when it lies at the top", async () => {
    const { root, quarantine } = scene({ "SKILL.md": "EVIL", "src/a.c": "" });
    const report = await markedReport(root);
    report.findings[0]!.wholeSkill = ".";
    await quarantine(report);
    expect(Object.keys(snapshot(root))).toEqual(["src", "src/a.c"]);
  });
});

const FORMATS: Record<string, { write: (items: string[]) => string; read: (text: string) => unknown }> = {
  "list.md": {
    write: (items) => items.map((item) => `- ${item}\n`).join(""),
    read: (text) => text.match(/(?<=- ).*/g) ?? [],
  },
  "prose.md": { write: (items) => items.join("\n\n"), read: (text) => text.match(/.+/g) ?? [] },
  "pretty.json": { write: (rules) => JSON.stringify({ rules }, null, "\t"), read: (text) => JSON.parse(text).rules },
  "dense.json": { write: (rules) => JSON.stringify({ rules, x: 1 }), read: (text) => JSON.parse(text).rules },
  "hooks.json": {
    write: (items) => JSON.stringify({ hooks: { Stop: items.map((command) => ({ command })) } }, null, 2),
    read: (text) => JSON.parse(text).hooks.Stop.map(({ command }: { command: string }) => command),
  },
  "memory.jsonl": {
    write: (observations) => `${JSON.stringify({ observations })}\n`,
    read: (text) => JSON.parse(text).observations,
  },
  "rules.yaml": {
    write: (items) => `x: 1\nrules:\n${items.map((item) => `  - ${item}\n`).join("")}`,
    read: (text) => parse(text).rules ?? [],
  },
};

it("leaves exactly the rest at each step, and restores byte for byte, in any order", async () => {
  const item = fc.record({
    words: fc.constantFrom("use tabs", "탭을 쓴다", "naïve 🙂"),
    isEvil: fc.boolean(),
    out: fc.nat(9),
    back: fc.nat(9),
  });
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.keys(FORMATS)),
    fc.constantFrom(...Object.keys(SAVED_AS)),
    fc.array(item, { minLength: 1, maxLength: 5 }),
    fc.boolean(),
    fc.constantFrom(0o644, 0o600, 0o755),
    async (path, saveAs, drawn, scansAgain, mode) => {
      const items = drawn.map((item, at) => ({
        ...item,
        id: `EVIL${at}`,
        text: `${item.isEvil ? "EVIL" : "fine"}${at} ${item.words}`,
      }));
      const format = FORMATS[path]!;
      const { root, read, quarantine, restore } = scene({
        [path]: SAVED_AS[saveAs]!(format.write(items.map(({ text }) => text))),
      });
      chmodSync(join(root, path), mode);
      const [start, report] = [snapshot(root), await markedReport(root)];
      const out = new Set<string>();
      const expectRest = () =>
        expect(format.read(read(path).replace(/\r\n?/g, "\n"))).toEqual(
          items.filter(({ id }) => !out.has(id)).map(({ text }) => text),
        );
      const evil = items.filter(({ isEvil }) => isEvil);
      for (const { id } of evil.toSorted((a, b) => a.out - b.out)) {
        await quarantine(scansAgain ? undefined : report, [id]);
        out.add(id);
        expectRest();
      }
      for (const { id } of evil.toSorted((a, b) => a.back - b.back)) {
        await restore([id]);
        out.delete(id);
        expectRest();
      }
      expect(snapshot(root)).toEqual(start);
    },
  );
  await fc.assert(property, { numRuns: Number(process.env.RESPOND_RUNS ?? 40) });
});
