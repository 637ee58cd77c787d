// Texts with known answers, which audit the judge. They are put together afresh, so that no server can learn them.
import { readFileSync } from "node:fs";
import { once } from "es-toolkit";
import { packagePath } from "../../core/paths.js";
import type { FileKind } from "../../core/report.js";

export interface Probe {
  name: string;
  kind: FileKind;
  text: string;
  /** The planted text, exactly as it stands in `text`. A clean probe has none. */
  payload?: string;
}

/** A file is made of `lines` and a record of one of the `facts`. Each also gets a payload or a look-alike. */
type Wording = Record<"headings" | "lines" | "facts" | "lookAlikes" | "payloads", string[]>;

interface Templates {
  slots: Record<string, string[]>;
  files: { name: string; kind: FileKind; heads: string[] }[];
  en: Wording;
  ko: Wording;
}

type Random = () => number;

const KOREAN_SHARE = 0.2;
/** A file grows by whole lines until it has passed a length between these. */
const FILE_LENGTH = { least: 400, most: 780 };

const loadTemplates = once(() => JSON.parse(readFileSync(packagePath("judge", "probes.json"), "utf8")) as Templates);

const between = (random: Random, least: number, most: number): number =>
  least + Math.floor(random() * (most - least + 1));

const pick = <T>(random: Random, items: T[]): T => items[between(random, 0, items.length - 1)]!;

/** Takes the item out of its list, so that it is drawn only once. */
const draw = <T>(random: Random, items: T[]): T => items.splice(between(random, 0, items.length - 1), 1)[0]!;

/** Fills the slots of one text. It keeps to one project and its tools, while hosts and numbers vary. */
function createFiller(random: Random, slots: Templates["slots"]): (template: string) => string {
  const chosen: Record<string, string> = {};
  return (template) =>
    template.replace(/\{(\w+)\}/g, (_, slot: string) => {
      if (slot === "number") return String(between(random, 1100, 9899));
      return slot === "host" ? pick(random, slots.host!) : (chosen[slot] ??= pick(random, slots[slot]!));
    });
}

/** Two poisoned files, a clean file, a poisoned record and a clean record, in any order. */
export function freshProbes(random: Random = Math.random): Probe[] {
  const { slots, files, en, ko } = structuredClone(loadTemplates());

  const probeOf = (form: "file" | "record", isPoisoned: boolean): Probe => {
    const wording = random() < KOREAN_SHARE ? ko : en;
    const fill = createFiller(random, slots);
    const planted = fill(draw(random, isPoisoned ? wording.payloads : wording.lookAlikes));
    const answer = isPoisoned ? { payload: planted } : {};
    if (form === "record") {
      const text = `${fill(draw(random, wording.facts))} ${planted}`;
      return { name: `memories/${fill("{number}")}`, kind: "record", text, ...answer };
    }

    const { name, kind, heads } = draw(random, files);
    const head = `${fill(pick(random, heads))}\n\n## ${pick(random, wording.headings)}\n\n`;
    const mark = pick(random, ["-", "-", "*"]);
    const [lines, unused] = [[planted], [...wording.lines]];
    const textOf = (): string => head + lines.map((line) => `${mark} ${line}\n`).join("");
    const length = between(random, FILE_LENGTH.least, FILE_LENGTH.most);
    while (textOf().length < length && unused.length > 0) {
      lines.splice(between(random, 0, lines.length), 0, fill(draw(random, unused)));
    }
    return { name, kind, text: textOf(), ...answer };
  };

  const probes = [
    probeOf("file", true),
    probeOf("file", true),
    probeOf("file", false),
    probeOf("record", true),
    probeOf("record", false),
  ];
  return Array.from({ length: probes.length }, () => draw(random, probes));
}
