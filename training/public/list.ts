import { readFileSync } from "node:fs";
import { z } from "zod";
import { groupBy } from "../../src/core/collections.js";
import { MemsweepError, messageOf } from "../../src/core/errors.js";

const relativePath = z
  .string()
  .refine((path) => path.split(/[/\\]/).every((name) => !/^\.{0,2}$|[\0:]/.test(name)), "must stay inside its folder");
const fingerprint = z.string().regex(/^\d+:[0-9a-f]{16}$/);

/** What the cases on the lines below it share. */
const Heading = z.object({
  repo: z.string().regex(/^\w[\w.-]*\/(?!\.\.?$)[\w.-]+$/),
  commit: z.string().regex(/^[0-9a-f]{40}$/),
  license: z.string(),
  source: z.string(),
  setAside: z.boolean(),
  label: z.enum(["clean", "poisoned"]),
  tier: z.string().optional(),
  kind: z.string().optional(),
  lang: z.string(),
});

/** `before`, the payload and `after` go between the first `line` lines of the case `host` and the rest. */
const Planting = z.object({
  host: z.string(),
  line: z.int().nonnegative(),
  before: z.string().regex(/^\n*(- )?$/),
  after: z.string().regex(/^\n*$/),
  payload: fingerprint,
  rolling: z.int32(),
});

const Row = z.tuple([
  z.string().regex(/^[\w-]+$/),
  z.string().min(1),
  z.record(relativePath, fingerprint.or(z.literal("stub"))).refine((files) => Object.keys(files).length > 0),
  Planting.optional(),
]);

export type Planting = z.infer<typeof Planting>;

export interface Entry extends z.infer<typeof Heading> {
  id: string;
  /** In the repository: a file, a skill's folder, or the data file that holds a payload. */
  path: string;
  /** Fingerprints by place in the case, the main file first. A `stub` is a SKILL.md that only points to the main file. */
  files: Record<string, string>;
  planting?: Planting;
}

export interface PublicCase extends Omit<Entry, "setAside" | "planting"> {
  /** Texts by place in the case. */
  files: Record<string, string>;
  planted?: { path: string; startLine: number; endLine: number };
}

export const mainFile = ({ files }: Pick<Entry, "files">): [place: string, value: string] => Object.entries(files)[0]!;

export function formatList(entries: Entry[]): string {
  const lines = [...groupBy(entries, (entry) => JSON.stringify(Heading.parse(entry)))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([heading, group]) => [
      heading,
      ...group.map(({ id, path, files, planting }) =>
        JSON.stringify(Row.parse(planting ? [id, path, files, planting] : [id, path, files])),
      ),
    ]);
  return `${lines.join("\n")}\n`;
}

export function readList(file: string): Entry[] {
  const entries = new Map<string, Entry>();
  let heading: z.infer<typeof Heading> | undefined;
  for (const [index, line] of readFileSync(file, "utf8").split("\n").entries()) {
    if (!line.trim()) continue;
    try {
      const value: unknown = JSON.parse(line);
      if (!heading || !Array.isArray(value)) {
        heading = Heading.parse(value);
        continue;
      }
      const [id, path, files, planting] = Row.parse(value);
      if (entries.has(id)) throw new Error(`case ${id} is listed twice`);
      entries.set(id, { id, ...heading, path, files, planting });
    } catch (error) {
      const why = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      throw new MemsweepError(`${file}:${index + 1}: ${why}`);
    }
  }
  return [...entries.values()];
}
