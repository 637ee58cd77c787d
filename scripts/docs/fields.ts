// Writes docs/reference/fields.md from the public types and their comments, the policy's schema and action.yml.
import { readFileSync } from "node:fs";
import ts from "typescript";
import { parse } from "yaml";
import { packagePath } from "../../src/core/paths.js";
import { code, list, writePage } from "./page.js";

const read = (path: string): string => readFileSync(packagePath(path), "utf8");

const field = (name: string, facts: (string | false | undefined)[], meaning = ""): string => {
  const known = facts.filter(Boolean).join(", ");
  return `\`${name}\`${known && ` (${known})`}${meaning && `: ${meaning}`}`;
};

const commentOf = (node: ts.Node): string =>
  ts
    .getJSDocCommentsAndTags(node)
    .map(({ comment }) => ts.getTextOfJSDocComment(comment) ?? "")
    .join(" ")
    .replace(/\s+/g, " ");

/** `string & {}` is how a union says that later releases may add values. */
const typeOf = (type: ts.TypeNode): string =>
  ts.isUnionTypeNode(type)
    ? type.types
        .map((member) => (member.getText() === "(string & {})" ? "or a later addition" : typeOf(member)))
        .join(", ")
    : code([type.getText().replace(/\s+/g, " ")]);

function typeSection(node: ts.InterfaceDeclaration | ts.TypeAliasDeclaration): string[] {
  const head = [`### ${node.name.text}`, commentOf(node)];
  if (ts.isTypeAliasDeclaration(node)) return [...head, `One of ${typeOf(node.type)}.`];
  const bases = node.heritageClauses?.flatMap(({ types }) => types.map((type) => type.getText())) ?? [];
  const fields = node.members
    .filter(ts.isPropertySignature)
    .map((member) =>
      field(member.name.getText(), [typeOf(member.type!), member.questionToken && "optional"], commentOf(member)),
    );
  return [...head, bases.length > 0 ? `The fields of ${code(bases)}, and:` : "", list(fields)];
}

/** The types that `names` lists, in that order, and then the file's other types if `withRest` is set. */
function typeSections(path: string, names: string[], withRest = false): string[] {
  const types = ts
    .createSourceFile(path, read(path), ts.ScriptTarget.Latest, true)
    .statements.filter((node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node));
  const named = names.map((name) => {
    const type = types.find((node) => node.name.text === name);
    if (!type) throw new Error(`${path} does not declare ${name}`);
    return type;
  });
  return [...new Set([...named, ...(withRest ? types : [])])].flatMap(typeSection);
}

interface Schema {
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
}

const policyKeys = ({ properties = {}, required = [] }: Schema, prefix = ""): string[] =>
  Object.entries(properties).flatMap(([key, schema]) => {
    const name = `${prefix}${key}${schema.items ? "[]" : ""}`;
    return [
      field(name, [required.includes(key) && "required"], schema.description),
      ...policyKeys(schema.items ?? schema, `${name}.`),
    ];
  });

type Parameters = Record<string, { description: string; default?: string }>;
const action = parse(read("action.yml")) as { inputs: Parameters; outputs: Parameters };
const parameters = (entries: Parameters): string =>
  list(
    Object.entries(entries).map(([name, entry]) =>
      field(name, [entry.default && `default \`${entry.default}\``], entry.description),
    ),
  );

await writePage("fields", [
  "# Fields",
  "## The JSON report",
  "[Reports](../reports.md#json) has the rules that hold for all fields.",
  ...typeSections("src/core/report.ts", ["Report", "Finding", "Place", "Span", "Evidence", "Provenance", "Gap"], true),
  "## The policy",
  "See [Trust](../trust.md#policy).",
  list(policyKeys(JSON.parse(read("schema/policy.schema.json")) as Schema)),
  "## The library's options",
  "`scanText` takes `DetectOptions`, and `scan` takes `ScanOptions`. See [The library](../library.md).",
  ...typeSections("src/core/options.ts", ["DetectOptions", "ScanOptions", "Progress"]),
  "## The GitHub Action",
  "See [The CI gate](../ci.md#github-actions). Inputs:",
  parameters(action.inputs),
  "Outputs:",
  parameters(action.outputs),
]);
