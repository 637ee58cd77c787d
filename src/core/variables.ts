import { readFileSync } from "node:fs";
import { decodeText } from "./text.js";

/**
 * As with Docker's secrets, `NAME_FILE` may name a file that holds the value. Empty counts as unset, since a workflow
 * passes a secret that does not exist so.
 */
export function variable(name: string): string | undefined {
  const file = process.env[`${name}_FILE`];
  return process.env[name] || (file && decodeText(readFileSync(file)).replace(/\r?\n$/, "")) || undefined;
}
