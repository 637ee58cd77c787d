import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { Ajv } from "ajv";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { packagePath } from "../../src/core/paths.js";
import { project } from "../support/project.js";

const read = (...path: string[]) => readFileSync(packagePath(...path), "utf8");
const sbom = JSON.parse(read("dist", "sbom", "memsweep.cdx.json"));
const components: { name: string; version: string; properties: { value: string }[] }[] = sbom.components;
const bundled = components.filter(({ properties }) => properties[0]!.value === "true");

test("the SBOM is valid CycloneDX", () => {
  const schema = (name: string) =>
    JSON.parse(read("node_modules/@cyclonedx/cyclonedx-library/res/schema", `${name}.SNAPSHOT.schema.json`));
  const ajv = new Ajv({ strict: false, validateFormats: false });
  for (const name of ["spdx", "jsf-0.82"]) {
    ajv.addSchema(schema(name), `http://cyclonedx.org/schema/${name}.SNAPSHOT.schema.json`);
  }
  const validate = ajv.compile(schema(`bom-${sbom.specVersion}`));
  expect(validate(sbom), ajv.errorsText(validate.errors)).toBe(true);
  expect(validate({ ...sbom, components: [{ name: "no type" }] })).toBe(false);
});

test("it lists the packages whose code is in dist/, and the declared ones", () => {
  const maps = readdirSync(packagePath("dist", "chunks")).filter((file) => file.endsWith(".map"));
  const sources: string[] = maps.flatMap((file) => JSON.parse(read("dist", "chunks", file)).sources);
  // A package that is itself a bundle has a map that names other packages, which are not installed.
  const seen = sources.flatMap((source) => {
    const [folder, name] = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source) ?? [];
    return folder && existsSync(packagePath("dist", "chunks", folder)) ? [name] : [];
  });
  expect(new Set(bundled.map(({ name }) => name))).toEqual(new Set(seen));
  const declared = components.filter((one) => !bundled.includes(one));
  expect(declared.map(({ name }) => name)).toEqual(Object.keys(manifest.dependencies));
});

test("npm audit asks about every bundled package, and reports an advisory", async () => {
  const advisory = { id: 1, title: "A made-up flaw", severity: "high", vulnerable_versions: "*" };
  let asked: Record<string, string[]> = {};
  const registry = createServer((request, response) => {
    if (request.method !== "POST") return void response.writeHead(404).end("{}");
    void buffer(request).then((body) => {
      asked = JSON.parse(String(gunzipSync(body)));
      response.end(JSON.stringify({ yaml: [advisory] }));
    });
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void registry.close());
  await once(registry, "listening");

  const url = `http://127.0.0.1:${(registry.address() as AddressInfo).port}`;
  const args = ["audit", "--prefix", packagePath("dist", "sbom"), "--registry", url, "--noproxy", "127.0.0.1"];
  const output = await new Promise((done) =>
    execFile("npm", [...args, "--cache", project(), "--no-update-notifier"], (_, stdout) => done(stdout)),
  );
  expect(output).toContain(advisory.title);
  const pairs = Object.entries(asked).flatMap(([name, versions]) => versions.map((version) => `${name}@${version}`));
  expect(pairs.sort()).toEqual(bundled.map(({ name, version }) => `${name}@${version}`).sort());
});
