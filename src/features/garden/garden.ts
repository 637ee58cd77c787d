import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { sha256 } from "../../core/hash.js";
import type { ScanOptions } from "../../core/options.js";
import type { Report } from "../../core/report.js";
import { loadOrders } from "../../detect/orders.js";
import { ModelLoader } from "../../detect/similarity/loader.js";
import { discover } from "../../discover/discover.js";
import { ReadScope } from "../../discover/scope.js";
import { diskTree } from "../../discover/tree.js";
import { findWorkTree } from "../../git/repository.js";
import { emptyReport } from "../../scan/assemble.js";
import { bloatIn } from "./bloat.js";
import { contradictionIn, rivalChoices } from "./conflict.js";
import { duplicateIn } from "./duplicate.js";
import { enforceableIn } from "./enforceable.js";
import { findingsOf } from "./findings.js";
import { readPages } from "./pages.js";
import { inLoadOrder, neighbourhoods } from "./pairs.js";
import { rulesOf, type StatedRule } from "./rules.js";
import { passedDates } from "./stale/dates.js";
import { missingThings } from "./stale/missing.js";
import type { GardenItem } from "./types.js";

type GardenOptions = Pick<ScanOptions, "cwd" | "model" | "offline" | "onProgress">;

/** As in a scan, a named file may reach into its repository, else its folder. */
function scopeOf(targets: string[], root: string): ReadScope {
  const roots = targets
    .map((target) => realpathSync(resolve(root, target)))
    .map((path) => (diskTree.typeOf(path) === "folder" ? path : (findWorkTree(dirname(path)) ?? dirname(path))));
  return new ReadScope(diskTree, { roots, home: homedir() });
}

async function compareRules(rules: StatedRule[], model: ModelLoader): Promise<GardenItem[]> {
  const items = [...rivalChoices(rules)];
  const rivals = new Set(items.map(({ page, start }) => `${start} ${page.file.path}`));
  for (const neighbourhood of neighbourhoods(rules)) {
    const [{ page, start }] = neighbourhood;
    if (rivals.has(`${start} ${page.file.path}`)) continue;
    const item = (await contradictionIn(neighbourhood, model)) ?? (await duplicateIn(neighbourhood, model));
    if (item) items.push(item);
  }
  return items;
}

/** Lists what agents could forget in these files and folders. It changes nothing in them. */
export async function garden(paths: string[], options: GardenOptions = {}): Promise<Report> {
  const root = realpathSync(options.cwd ?? process.cwd());
  const targets = paths.length > 0 ? paths : ["."];
  const discovery = discover(targets, root);
  const scope = scopeOf(targets, root);
  const { pages, ...reading } = await readPages(discovery.files, scope);
  const forceOf = await loadOrders();
  const rulesIn = new Map(inLoadOrder(pages).map((page) => [page, rulesOf(page, forceOf)]));
  const rules = [...rulesIn.values()].flat();

  const model = new ModelLoader(options);
  const missing = missingThings(pages, scope);
  const items = [
    ...(await compareRules(rules, model)),
    ...missing.items,
    ...pages.flatMap((page) => [...passedDates(page, forceOf)]),
    ...bloatIn(pages, rulesIn),
    ...rules.flatMap((rule) => enforceableIn(rule) ?? []),
  ];

  const skipped = [...discovery.skipped, ...reading.skipped, ...model.gaps("reworded rules were not compared")];
  const notes = [...reading.notes, ...missing.notes];
  if (options.model === false) notes.unshift({ message: "Rules were compared by their words alone (--no-model)." });
  const scanned = pages.map(({ file: { path, kind, agents }, bytes }) => ({
    path,
    kind,
    sha256: sha256(bytes),
    agents,
  }));
  return { ...emptyReport(root, { scanned, skipped, notes }), findings: findingsOf(items, root) };
}
