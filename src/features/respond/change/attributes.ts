// Extended attributes, which on Linux include access control lists and security labels.
import { loadNative } from "../../../core/native.js";
import { orElse } from "../disk.js";

type Library = typeof import("@napi-rs/xattr");

/** Values are in base64. */
type Attributes = Record<string, string>;

const library = (): Library => loadNative("@napi-rs/xattr", "copy the attributes by hand");

/** None, where the system or the file system has no such thing. */
export function attributesOf(path: string): Attributes {
  const valueOf = (name: string): string => library().getAttributeSync(path, name)?.toString("base64") ?? "";
  return orElse({}, () => {
    const names = library().listAttributesSync(path);
    return Object.fromEntries(names.map((name) => [name, valueOf(name)]));
  });
}

/** Gives a new file these attributes and no inherited ones. Says whether all of that was allowed. */
export function setAttributes(path: string, wanted: Attributes): boolean {
  // Without the library nothing says what a new file would lose. Windows has no such attributes.
  if (!orElse(undefined, library)) return process.platform === "win32";
  const present = attributesOf(path);
  const results = Object.keys({ ...present, ...wanted }).map((name) =>
    orElse(false, () => {
      const value = wanted[name];
      if (value === undefined) library().removeAttributeSync(path, name);
      else if (value !== present[name]) library().setAttributeSync(path, name, Buffer.from(value, "base64"));
      return true;
    }),
  );
  return results.every(Boolean);
}
