// The agents' files that a command names. They may lie in another project, where no discovery of this one leads.
import { resolve } from "node:path";
import { UNWATCHED } from "./memo.js";
import { expandHome, landingOf } from "./places.js";

const QUOTED = /'[^'\n]*'|"[^"\n]*"/g;
const FOLDER = /(?<![\w-])(?:cd|pushd|set-location)\s+('[^'\n]*'|"[^"\n]*"|[^\s;&|()]+)/gi;
const FILE_NAME = /^[^*$\0]{0,1000}\.\w{1,20}$/;
/** Every command waits for these. */
const [MOST_FOLDERS, MOST_NAMES] = [5, 40];

const unquoted = (word: string): string => word.replace(/^(['"])(.*)\1$/, "$2");

/** Any word may be a path, also one inside a program's text. A file too many costs only a look at its stamp. */
export async function namedIn(command: string, cwd: string): Promise<string[]> {
  const text = command.replace(/\$HOME\b|\$\{HOME\}/g, "~");
  const folders = [cwd];
  for (const [, folder] of [...text.matchAll(FOLDER)].slice(0, MOST_FOLDERS))
    folders.push(resolve(folders.at(-1)!, expandHome(unquoted(folder!))));
  const words = [...text.split(/[\s;&|<>(),='"`]+/), ...(text.match(QUOTED) ?? []).map(unquoted)];
  const names = [...new Set(words.filter((word) => FILE_NAME.test(word) && !UNWATCHED.test(word)))].slice(
    0,
    MOST_NAMES,
  );
  if (names.length === 0) return [];
  const { loadedByName } = await import("./loaded.js");
  const paths = new Set(folders.flatMap((folder) => names.map((name) => resolve(folder, expandHome(name)))));
  return loadedByName([...paths].map((path) => ({ path, real: landingOf(path), content: [] })));
}
