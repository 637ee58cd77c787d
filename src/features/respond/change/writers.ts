import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { append } from "../../../core/collections.js";
import { orElse } from "../disk.js";

const WRITING = 0o3;
const APPENDING = 0o2000;
const FRESH_MS = 500;

let seen: { at: number; open: Map<string, string[]> } | undefined;

/** Processes come and go, and those of other users cannot be read. */
function openFiles(): Map<string, string[]> {
  const open = new Map<string, string[]>();
  for (const pid of orElse([], () => readdirSync("/proc")).filter((name) => /^\d+$/.test(name))) {
    for (const descriptor of orElse([], () => readdirSync(`/proc/${pid}/fd`))) {
      const path = orElse("", () => readlinkSync(`/proc/${pid}/fd/${descriptor}`));
      if (path.startsWith("/")) append(open, path, `/proc/${pid}/fdinfo/${descriptor}`);
    }
  }
  return open;
}

/** Drops the cached list of open files, which is read once for many files. */
export function forgetWriters(): void {
  seen = undefined;
}

/** Only Linux tells who holds a file open. */
export const mayBeHeld = (path: string): boolean => process.platform !== "linux" || writersOf(path).length > 0;

/** The processes that are known to hold a file open for writing. */
export function writersOf(path: string): { appends: boolean; inode: number }[] {
  if (!seen || Date.now() - seen.at > FRESH_MS) seen = { open: openFiles(), at: Date.now() };
  return (seen.open.get(path) ?? []).flatMap((info) => {
    const flags = orElse(0, () => parseInt(/^flags:\s*(\d+)/m.exec(readFileSync(info, "utf8"))![1]!, 8));
    const inode = orElse(0, () => statSync(info.replace("fdinfo", "fd")).ino);
    return flags & WRITING ? [{ appends: (flags & APPENDING) !== 0, inode }] : [];
  });
}
