// Where Node and Python find a module. Every candidate counts, since which one wins depends on how the script is run.
import { isBuiltin } from "node:module";
import { basename, dirname } from "node:path";
import { attempt } from "es-toolkit";
import { getOrSet, groupBy } from "../../../core/collections.js";
import { decodeText } from "../../../core/text.js";
import { childPath, foldersUpFrom, type ReadScope, type Resolved } from "../../scope.js";

type Manifest = Record<string, unknown>;

const ENDINGS = ["", ".js", ".cjs", ".mjs", ".ts", ".mts", ".cts", ".tsx", ".jsx"];
const NOT_RUN = /^(?:types|typings|browser|react-native)/;
const ENTRY_POINT = /^["']?([\w.-]{1,80})["']? {0,40}= {0,40}["']([\w.]{1,200}):/gm;
const SITE_FOLDERS = ["site-packages", "Lib/site-packages"];

/** The paths in an `exports` or `imports` entry, under any condition. */
function leavesOf(entry: unknown, depth = 0): string[] {
  if (typeof entry === "string") return [entry];
  if (depth > 8 || typeof entry !== "object" || !entry) return [];
  return Object.entries(entry).flatMap(([key, inner]) => (NOT_RUN.test(key) ? [] : leavesOf(inner, depth + 1)));
}

function mappedPaths(map: unknown, name: string): string[] {
  const entries = typeof map === "object" && map ? Object.entries(map).filter(([key]) => /^[.#]/.test(key)) : [];
  if (entries.length === 0) return name === "." ? leavesOf(map) : [];
  return entries.flatMap(([key, entry]) => {
    const [head = "", tail] = key.split("*");
    if (tail === undefined) return key === name ? leavesOf(entry) : [];
    const middle = name.slice(head.length, name.length - tail.length);
    return head + middle + tail === name ? leavesOf(entry).map((path) => path.replaceAll("*", () => middle)) : [];
  });
}

export class Modules {
  private readonly manifests = new Map<string, Manifest | undefined>();
  private readonly sites = new Map<string, string[]>();
  private readonly ancestors = new Map<string, string[]>();
  private readonly workspaces = new Map<string, string[]>();
  private readonly caches = new Map<string, Map<string, string[]>>();

  constructor(private readonly scope: ReadScope) {}

  /** A folder and those above it that may be read. */
  upFrom(folder: string): string[] {
    return getOrSet(this.ancestors, folder, () => [...foldersUpFrom(folder)].filter((one) => this.scope.rootOf(one)));
  }

  at(folder: string, way: string, type: "file" | "folder"): string[] {
    const place = this.scope.resolve(folder, way);
    return place.type === type && !place.outside ? [place.path] : [];
  }

  namesIn(folder: string): string[] {
    return this.scope.entriesOf(folder).map(({ name }) => name);
  }

  textOf(path: string): string {
    return decodeText(this.bytesOf(path) ?? Buffer.alloc(0));
  }

  /** A file that cannot be read is for whoever takes it to report. */
  bytesOf(path: string): Buffer | undefined {
    return attempt(() => this.scope.tree.read(path))[1] ?? undefined;
  }

  manifestIn(folder: string, name = "package.json"): Manifest | undefined {
    return getOrSet(this.manifests, childPath(folder, name), () => {
      const [path] = this.at(folder, name, "file");
      return path ? (attempt(() => JSON.parse(this.textOf(path)) as Manifest)[1] ?? {}) : undefined;
    });
  }

  /** What Node makes of a path, which may lack its extension or be a folder. Places outside are given too. */
  nodeFiles(folder: string, way: string, isMain = false): Resolved[] {
    const exact = this.scope.resolve(folder, way);
    if (exact.type === "file" || exact.type === "unseen" || exact.type === "failed") return [exact];
    const ways = [...ENDINGS.slice(1).map((ending) => way + ending), way.replace(/js(x?)$/, "ts$1")];
    const files = ways.map((one) => this.scope.resolve(folder, one)).filter(({ type }) => type === "file");
    if (exact.type !== "folder") return files;
    const main = isMain || exact.outside ? undefined : this.manifestIn(exact.path)?.main;
    const inner = [...leavesOf(main), ...(isMain && way === "index" ? [] : ["index"])];
    return files.concat(inner.flatMap((one) => this.nodeFiles(exact.path, one, true)));
  }

  node(folder: string, specifier: string, searched: string[] = []): Resolved[] {
    if (/^\.{0,2}(?:[\\/]|$)/.test(specifier)) return this.nodeFiles(folder, specifier.replace(/[?#].*/, ""));
    if (isBuiltin(specifier)) return [];
    const above = this.upFrom(folder);
    if (specifier.startsWith("#")) {
      const top = above.find((one) => this.manifestIn(one));
      const paths = top ? mappedPaths(this.manifestIn(top)!.imports, specifier) : [];
      return paths.flatMap((path) => (path.startsWith("#") ? [] : this.node(top!, path)));
    }
    // The usual alias for a TypeScript project's own sources.
    if (/^[@~]\//.test(specifier))
      return above.flatMap((one) => [".", "src"].flatMap((top) => this.nodeFiles(one, top + specifier.slice(1))));
    const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)/s.exec(specifier) ?? [];
    for (const store of [...above.flatMap((one) => this.at(one, "node_modules", "folder")), ...searched]) {
      const [top] = this.at(store, name, "folder");
      const exported = top ? mappedPaths(this.manifestIn(top)?.exports, `.${rest}`) : [];
      const files = [...exported.flatMap((path) => this.nodeFiles(top!, path)), ...this.nodeFiles(store, specifier)];
      if (files.length > 0) return files;
    }
    return [];
  }

  /** The virtual environments that may lie in a folder. */
  private environmentsIn(folder: string): string[] {
    return this.namesIn(folder).flatMap((name) => (/env/i.test(name) ? this.at(folder, name, "folder") : []));
  }

  /** The folders of installed Python packages that belong to a folder, or to one above it. */
  sitesAbove(folder: string): string[] {
    return getOrSet(this.sites, folder, () => {
      if (!this.scope.rootOf(folder)) return [];
      const own = [folder, ...this.environmentsIn(folder)].flatMap((top) => {
        const versions = this.at(top, "lib", "folder").flatMap((lib) => this.namesIn(lib));
        const ways = versions.filter((name) => name.startsWith("py")).map((name) => `lib/${name}/site-packages`);
        return [...ways, ...SITE_FOLDERS].flatMap((way) => this.at(top, way, "folder"));
      });
      return folder === dirname(folder) ? own : own.concat(this.sitesAbove(dirname(folder)));
    });
  }

  /** The files behind a command that a package has installed in a folder. */
  programs(folder: string, name: string): string[] {
    const linked = [`node_modules/.bin/${name}`, ...this.environmentsIn(folder).map((top) => `${top}/bin/${name}`)];
    return [
      ...linked.flatMap((way) => this.at(folder, way, "file")),
      ...this.programsOf(folder, `node_modules/${name}`),
    ];
  }

  /** The programs that the package at a path declares. */
  programsOf(folder: string, way: string): string[] {
    return this.at(folder, way, "folder").flatMap((top) =>
      leavesOf(this.manifestIn(top)?.bin).flatMap((path) => this.at(top, path, "file")),
    );
  }

  /** The packages below a project's top. Each package manager lists them its own way, so all count. */
  workspacesOf(top: string): string[] {
    return getOrSet(this.workspaces, top, () => {
      const below = (folder: string): string[] =>
        this.scope
          .entriesOf(folder)
          .filter(({ name, type }) => type === "folder" && name !== "node_modules" && name !== ".git")
          .map(({ name }) => childPath(folder, name));
      const folders = this.manifestIn(top) ? [top] : [];
      for (const folder of folders) for (const inner of below(folder)) folders.push(inner);
      return folders.filter((folder) => this.scope.mayHold(folder, "package.json"));
    });
  }

  /** The modules behind a command that the Python project in a folder declares. */
  entryPoints(folder: string, name: string): string[] {
    const entries = this.at(folder, "pyproject.toml", "file").flatMap((path) => [
      ...this.textOf(path).matchAll(ENTRY_POINT),
    ]);
    return entries.flatMap(([, command, module]) => (command === name ? module! : []));
  }

  /** Importing `a.b` runs `a` too. */
  python(folder: string, module: string, searched: string[], isMain = false): string[] {
    const dots = /^\.*/.exec(module)![0].length;
    const names = module.slice(dots).split(".").filter(Boolean);
    const starts = dots > 0 ? this.upFrom(folder).slice(dots - 1, dots) : searched;
    const named = (place: string, name: string): string[] => {
      const source = this.at(place, `${name}.py`, "file");
      return source.length > 0 ? source : this.at(place, `${name}.pyc`, "file");
    };
    return starts.flatMap((start) => {
      const files = dots > 0 ? named(start, "__init__") : [];
      let place: string | undefined = start;
      for (const name of names) {
        files.push(...named(place, name));
        [place] = this.at(place, name, "folder");
        if (!place) return files;
        files.push(...named(place, "__init__"));
      }
      return isMain ? files.concat(named(place, "__main__")) : files;
    });
  }

  /** What Python may run in place of a source file. */
  bytecodeOf(source: string): string[] {
    const [cache] = this.at(dirname(source), "__pycache__", "folder");
    if (!cache) return [];
    const byStem = getOrSet(this.caches, cache, () => groupBy(this.namesIn(cache), (name) => name.split(".")[0]!));
    const names = byStem.get(basename(source, ".py")) ?? [];
    return names.filter((name) => !name.includes("pytest")).flatMap((name) => this.at(cache, name, "file"));
  }
}
