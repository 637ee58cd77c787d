import { parseJson, parseJsonLines } from "../../../read/config/json.js";
import { parseJson5 } from "../../../read/config/json5.js";
import { parseToml } from "../../../read/config/toml.js";
import { type ConfigTree, parseTree } from "../../../read/config/tree.js";
import { parseYaml } from "../../../read/config/yaml.js";
import { formatOf } from "../../../read/document.js";
import { FILE_STORES } from "../../../stores/catalog/files.js";
import { strictFrontMatterOf } from "../../../text/front-matter.js";
import { linesOf } from "../../../text/lines.js";

const PARSERS = { json: parseJson, jsonl: parseJsonLines, json5: parseJson5, yaml: parseYaml, toml: parseToml };

/** The tree of a config file or of front matter. Nothing, for a file that has neither or does not parse. */
export function outlineOf(path: string, text: string): ConfigTree | undefined {
  const attempt = (syntax: ConfigTree["syntax"], part = text) => parseTree(syntax, PARSERS[syntax], part);
  const format = formatOf(path, text);
  if (format === "script") return undefined;
  // The MCP memory server writes JSONL under any name that it is given.
  if (FILE_STORES.some(({ start }) => start?.test(text))) return attempt("jsonl");
  if (format === "json") return attempt("json") ?? (/^\{.*\}\s*\n\{/.test(text) ? attempt("jsonl") : attempt("json5"));
  if (format !== "markdown") return attempt(format);
  const frontMatter = strictFrontMatterOf(text);
  return frontMatter ? attempt("yaml", frontMatter) : undefined;
}

/** How many lines of JSONL do not parse. */
export const brokenLines = (text: string): number =>
  [...linesOf(text)].filter((line) => !parseTree("json", parseJson, line.text)).length;
