import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { AGENTS } from "../../src/discover/agents/index.js";
import type { Surfaces } from "../../src/discover/agents/types.js";

const code = (items: string[]) => items.map((item) => `\`${item}\``).join(", ");

const rows = (where: string, surfaces: Surfaces = {}) =>
  Object.entries(surfaces).map(([kind, globs]) => `| ${where} | ${kind} | ${code(globs!)} |`);

const sections = AGENTS.map(({ id, name, project, user, beside, elsewhere = {} }) =>
  [
    `### ${name} (\`${id}\`)\n\n| Where | Kind | Paths |\n| --- | --- | --- |`,
    ...rows("project", project),
    ...rows(`beside ${code(beside?.markers ?? [])}`, beside?.surfaces),
    ...rows("home", user),
    ...Object.entries(elsewhere).map(([path, places]) => `| live sweep | as \`~/${path}\` | ${code(places)} |`),
  ].join("\n"),
);

// `npx vitest run test/discover/docs --update` rewrites the tables.
test("the manual lists every agent's paths", async () => {
  const page = new URL("../../docs/discovery.md", import.meta.url).pathname;
  const [prose] = readFileSync(page, "utf8").split("<!-- prettier-ignore-start -->");
  const tables = `<!-- prettier-ignore-start -->\n\n${sections.join("\n\n")}\n\n<!-- prettier-ignore-end -->\n`;
  await expect(prose + tables).toMatchFileSnapshot(page);
});
