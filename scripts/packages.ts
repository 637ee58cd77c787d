// Says which packages are in dist/. `npm audit` and SBOM tools read package.json, and would not find bundled ones there.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sortBy, uniqBy } from "es-toolkit";
import manifest from "../package.json" with { type: "json" };

export interface Package {
  name: string;
  version: string;
  license: string;
  folder: string;
}

function readPackage(folder: string): Package {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Package;
  return { name, version, license, folder };
}

export function packagesOf(sourceFiles: string[]): Package[] {
  const folders = new Set(sourceFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return sortBy(uniqBy([...folders].map(readPackage), purlOf), ["name", "version"]);
}

/** Bundled code must carry its licences. */
export function writeNotices(bundled: Package[], target: string): void {
  const notices = bundled.map(({ name, version, license, folder }) => {
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"));
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  writeFileSync(target, notices.join(`\n${"-".repeat(80)}\n`));
}

const purlOf = ({ name, version }: Pick<Package, "name" | "version">): string =>
  `pkg:npm/${name.replace("@", "%40")}@${version}`;

function componentOf({ name, version, license }: Omit<Package, "folder">, type = "library") {
  const purl = purlOf({ name, version });
  return { type, "bom-ref": purl, name, version, purl, licenses: [{ expression: license }] };
}

/** A declared dependency has the version that this build was made with. */
function cycloneDx(bundled: Package[]): object {
  const declared = Object.keys(manifest.dependencies).map((name) => readPackage(join("node_modules", name)));
  const components = [...bundled, ...declared].map((one) => ({
    ...componentOf(one),
    properties: [{ name: "cdx:npm:package:bundled", value: String(bundled.includes(one)) }],
  }));
  return {
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    version: 1,
    metadata: { component: componentOf(manifest, "application") },
    components,
    dependencies: [{ ref: purlOf(manifest), dependsOn: components.map(({ purl }) => purl) }],
  };
}

/** Writes the SBOM, and beside it a project that depends on the bundled packages, for `npm audit --prefix FOLDER`. */
export function writeSbom(bundled: Package[], folder: string): void {
  const root = { name: "memsweep-bundled", version: manifest.version, dependencies: {} as Record<string, string> };
  const packages: Record<string, object> = { "": root };
  for (const { name, version } of bundled) {
    // A second version of a package needs an alias.
    const key = name in root.dependencies ? `${name}-${version}` : name;
    root.dependencies[key] = key === name ? version : `npm:${name}@${version}`;
    packages[`node_modules/${key}`] = { name, version };
  }
  const files = {
    "memsweep.cdx.json": cycloneDx(bundled),
    "package.json": { ...root, private: true },
    "package-lock.json": { name: root.name, version: root.version, lockfileVersion: 3, packages },
  };
  mkdirSync(folder);
  for (const [name, value] of Object.entries(files))
    writeFileSync(join(folder, name), `${JSON.stringify(value, null, 2)}\n`);
}
