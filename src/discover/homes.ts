import { homedir } from "node:os";
import { byPath } from "./collector.js";
import { discoverHome } from "./home.js";
import type { Discovery } from "./types.js";

const distinct = <T>(items: T[]): T[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];

/** Each named home is searched on its own, so that a link in one cannot lead into another. None means this user's. */
export function discoverHomes(homes: string[], cwd: string): Discovery {
  if (homes.length === 0) return discoverHome(homedir(), cwd, process.env);
  const parts = homes.map((home) => discoverHome(home, cwd));
  const files = new Map(parts.flatMap((part) => part.files).map((file) => [file.path, file]));
  return {
    files: [...files.values()].sort(byPath),
    skipped: distinct(parts.flatMap((part) => part.skipped)),
    notes: distinct(parts.flatMap((part) => part.notes)),
  };
}
