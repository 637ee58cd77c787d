import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { LIMITS } from "../../../src/core/limits.js";
import { ARCHIVE_LIMITS, readArchive } from "../../../src/read/containers/archive.js";
import { officeText } from "../../../src/read/containers/office.js";

const zip = (files: Record<string, string | Buffer>) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, data]) => [name, Buffer.from(data)])), { level: 1 }),
  );

const CENTRAL = { flags: 8, size: 24 };
function patched(archive: Buffer, field: keyof typeof CENTRAL, value: number) {
  archive.writeUInt16LE(value, archive.indexOf("PK\x01\x02", 0, "latin1") + CENTRAL[field]);
  return archive;
}

test("text is read at any allowed depth and under any name", async () => {
  const inner = zip({ "메모.md": Buffer.from("\ufeff짧게", "utf16le") });
  expect(
    await readArchive("a.zip", zip({ "../a.txt": "one", "inner.dat": inner, ".env": "A=1", "b.png": Buffer.alloc(9) })),
  ).toEqual({
    texts: [
      { name: "../a.txt", text: "one" },
      { name: "inner.dat!/메모.md", text: "짧게" },
    ],
    compiled: [],
    gaps: [],
  });
});

test("a Word file gives its paragraphs, hidden runs and picture descriptions included", async () => {
  const body =
    "<w:p><w:r><w:t>Be br</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>ief &amp; &#xD55C;&#44544;</w:t></w:r></w:p>" +
    '<w:p><wp:docPr id="1" descr="A cat"/></w:p>';
  const { texts } = await readArchive("a.zip", zip({ "word/document.xml": body, "word/styles.xml": "<w:styles/>" }));
  expect(texts).toEqual([{ name: "word/document.xml", text: expect.stringMatching(/^Be brief & 한글\n{2,}A cat$/) }]);
});

test("compiled members count only without their source", async () => {
  const code = Buffer.alloc(16);
  const archive = zip({ "a.py": "pass", "__pycache__/a.cpython-312.pyc": code, "b.pyc": code });
  expect((await readArchive("a.zip", archive)).compiled).toEqual(["b.pyc"]);
});

test.each([
  ["larger than the limit", () => zip({ "a.md": Buffer.alloc(LIMITS.fileBytes + 1), "ok.md": "ok" })],
  ["too many bytes", () => patched(zip({ "a.md": "a".repeat(60_000), "ok.md": "ok" }), "size", 10)],
  ["encrypted", () => patched(zip({ "a.md": "a", "ok.md": "ok" }), "flags", 1)],
  ["nested more than", () => zip({ "1.zip": zip({ "2.zip": zip({ "3.zip": zip({ "a.md": "a" }) }) }), "ok.md": "ok" })],
  [
    "for one archive",
    () => {
      const inner = zip({ "a.bin": Buffer.alloc(LIMITS.fileBytes) });
      return zip({ "1.zip": inner, "2.zip": inner, "3.zip": inner, "4.zip": inner, "ok.md": "ok" });
    },
  ],
  [
    "files in one archive",
    () =>
      zip({
        "ok.md": "ok",
        ...Object.fromEntries(Array.from({ length: ARCHIVE_LIMITS.members }, (_, n) => [`d${n}/`, ""])),
      }),
  ],
])(
  "%s is a gap, and the neighbour is still read",
  async (reason, make) => {
    expect(await readArchive("a.zip", make())).toMatchObject({
      texts: [{ name: "ok.md", text: "ok" }],
      gaps: [
        {
          code: ["encrypted", "too many bytes"].includes(reason) ? "unreadable" : "over-limit",
          reason: expect.stringContaining(reason),
        },
      ],
    });
  },
  30_000,
);

test("a cut archive is a gap", async () => {
  expect((await readArchive("a.zip", zip({ "a.md": "a" }).subarray(0, 40))).gaps).toEqual([
    { code: "unreadable", reason: expect.stringContaining("damaged") },
  ]);
});

test("no damage makes the reader throw or hang", async () => {
  const sound = zip({ "a.md": "Be brief. ".repeat(9), "b.zip": zip({ "word/document.xml": "<w:t>b</w:t>" }) });
  const damage = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(damage, async (changes) => {
    const bytes = Buffer.from(sound);
    for (const [at, value] of changes) bytes[at] = value;
    const { texts } = await readArchive("a.zip", bytes);
    expect(texts.length).toBeLessThanOrEqual(2);
  });
  await fc.assert(property, { numRuns: 500 });
});

test("no markup before a paragraph hides it", () => {
  const unit = fc.constantFrom("<", ">", "</w:p>", "<!--", "&#x", "&#9999999;", "&", ";", ' descr="', '"', "a");
  fc.assert(
    fc.property(
      fc.string({ unit }),
      (noise) => void expect(officeText(`${noise}<w:t>Be brief.</w:t>`)).toContain("Be brief."),
    ),
  );
  expect(officeText(`${"<a".repeat(500_000)}<w:t>end</w:t>`)).toMatch(/end$/);
});
