// Extended attributes, which on Linux include access control lists and security labels.
import { createRequire } from "node:module";

type Library = typeof import("@napi-rs/xattr");

/** Values are in base64. */
export type Attributes = Record<string, string>;

const library = (): Library => createRequire(import.meta.url)("@napi-rs/xattr") as Library;

/** None, where the system or the file system has no such thing. */
export function attributesOf(path: string): Attributes {
  try {
    const { listAttributesSync, getAttributeSync } = library();
    return Object.fromEntries(
      listAttributesSync(path).map((name) => [name, getAttributeSync(path, name)?.toString("base64") ?? ""]),
    );
  } catch {
    return {};
  }
}

/** Gives a new file these attributes and no inherited ones. Says whether all of that was allowed. */
export function setAttributes(path: string, wanted: Attributes): boolean {
  const present = attributesOf(path);
  const results = Object.keys({ ...present, ...wanted }).map((name) => {
    try {
      if (wanted[name] === undefined) library().removeAttributeSync(path, name);
      else if (wanted[name] !== present[name])
        library().setAttributeSync(path, name, Buffer.from(wanted[name], "base64"));
      return true;
    } catch {
      return false;
    }
  });
  return results.every(Boolean);
}
