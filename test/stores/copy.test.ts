import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openSqlite } from "../../src/stores/sqlite/open.js";
import { project } from "../support/project.js";
import { fixture, sqliteFile } from "./support.js";

test("the copy of a store and its log is its owner's alone, whatever the umask, and is gone once open", async () => {
  const [path, temporary] = [sqliteFile(fixture("openclaw.sql")), project()];
  writeFileSync(`${path}-wal`, "");
  const umask = process.umask(0);
  vi.stubEnv("TMPDIR", temporary);
  onTestFinished(() => void (process.umask(umask), vi.unstubAllEnvs()));
  const modes = () =>
    (readdirSync(temporary, { recursive: true }) as string[]).map(
      (name) => statSync(join(temporary, name)).mode & 0o777,
    );

  // The files are copied before the call first waits.
  const opening = openSqlite(path, "read");
  expect(modes()).toEqual([0o700, 0o600, 0o600]);
  const database = await opening;
  expect(modes()).toEqual([]);
  await database.close();
});
