import { homedir } from "node:os";
import { join, parse, posix, resolve } from "node:path";
import { attempt } from "es-toolkit";
import { fold } from "../../discover/patterns.js";
import { childPath, isUnder, ReadScope } from "../../discover/scope.js";
import { diskTree } from "../../discover/tree.js";
import { statusOf } from "../../state/files.js";
import type { TrustContext } from "../context.js";
import type { Tick } from "./clock.js";
import { READERS } from "./readers/index.js";
import type { Reader } from "./types.js";

export interface Transcript {
  home: Home;
  reader: Reader;
  path: string;
  /** When it was last written to. */
  changed: number;
  size: number;
}

const LONGEST_PATH = 4096;
const USUAL_HOME = /^(?:(?:[a-z]:)?\/(?:home|Users)\/[^/]+|\/root)(?=$|\/)/i;
const HOME_NAMES = /^(?:~|\$HOME|\$\{HOME\}|\$env:USERPROFILE)(?=$|\/)/;

const withSlashes = (path: string): string => path.replaceAll("\\", "/");
const isAtOrBelow = (folder: string, path: string): boolean => `${path}/`.startsWith(`${folder}/`);
const isSame = (one: string, other: string): boolean =>
  process.platform === "linux" ? one === other : fold(one) === fold(other);

/** Joins two paths of any system. It leaves no `//host`, which Windows would look up. */
export function pathFrom(folder: string, way: string): string {
  const path = withSlashes(way).replace(HOME_NAMES, "~");
  const isWhole = /^(?:~$|(?:~|[a-z]:)?\/)/i.test(path);
  return posix.normalize((isWhole ? path : `${withSlashes(folder) || "."}/${path}`).slice(0, LONGEST_PATH));
}

/** A home folder with transcripts: this user's, or a copy in which nothing beyond it is looked at. */
export class Home {
  private readonly scope: ReadScope;

  constructor(
    private readonly path: string,
    private readonly isCopy: boolean,
  ) {
    this.scope = new ReadScope(diskTree, { roots: isCopy ? [path] : [], home: path, sealed: isCopy });
  }

  /** Whether its transcripts can speak of this file. */
  covers(file: string): boolean {
    return !this.isCopy || isUnder(this.path, file);
  }

  /** The agent's own folder may be a link. None below it is followed. */
  *transcripts(tick: Tick): Generator<Transcript> {
    for (const reader of READERS) {
      const { inHome, variable, inVariable = "" } = reader.folder;
      const moved = this.isCopy ? undefined : process.env[variable];
      const places = [join(this.path, inHome), ...(moved ? [resolve(moved, inVariable)] : [])];
      for (const folder of new Set(places.flatMap((place) => this.scope.realFolder(place) ?? []))) {
        if (!this.covers(folder)) continue;
        for (const top of reader.below.map((name) => join(folder, name))) {
          if (attempt(() => diskTree.typeOf(top))[1] !== "folder") continue;
          for (const path of filesBelow(top, reader.depth, tick)) {
            if (!reader.name.test(withSlashes(path.slice(top.length + 1)))) continue;
            const [, status] = attempt(() => statusOf(path));
            if (status) yield { home: this, reader, path, changed: status.mtimeMs, size: status.size };
          }
        }
      }
    }
  }

  /** Whether a path from `pathFrom`, used by an agent that worked in `cwd`, leads to this file. */
  leadsTo(path: string, cwd: string, file: string): boolean {
    return this.readingsOf(path, withSlashes(cwd), file).some((reading) =>
      isSame(this.scope.resolve(this.path, reading).path, file),
    );
  }

  /** A copy's transcripts name the places that its files had on their own machine. */
  private readingsOf(path: string, cwd: string, file: string): string[] {
    if (isAtOrBelow("~", path)) return [this.path + path.slice(1)];
    if (!/^(?:[a-z]:)?\//i.test(path)) return [];
    const here = withSlashes(this.path);
    if (!this.isCopy || isAtOrBelow(here, path) || isAtOrBelow(here, cwd)) return [path];
    const usual = (USUAL_HOME.exec(cwd) ?? USUAL_HOME.exec(path))?.[0];
    if (usual) return isAtOrBelow(usual, path) ? [here + path.slice(usual.length)] : [];
    // Of a home in another place, only the path's end is known. A project's `.claude` must not pass for the user's.
    const end = withSlashes(file).slice(here.length);
    const isInHome = end.lastIndexOf("/") > 0 && path.endsWith(end) && !isAtOrBelow(cwd, path.slice(0, -end.length));
    return isInHome ? [file] : [];
  }
}

function* filesBelow(folder: string, depth: number, tick: Tick): Generator<string> {
  for (const { name, type } of attempt(() => diskTree.list(folder))[1] ?? []) {
    tick();
    if (type === "file") yield childPath(folder, name);
    else if (type === "folder" && depth > 1) yield* filesBelow(childPath(folder, name), depth - 1, tick);
  }
}

export function homesOf({ targets, mayRead }: TrustContext): Home[] {
  const isConfined = !mayRead(parse(homedir()).root);
  return isConfined ? targets.map((target) => new Home(target, true)) : [new Home(homedir(), false)];
}
