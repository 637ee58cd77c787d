// Bundles everything but the native modules. Node pays for each file that it loads, so a run should need very few.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import * as library from "../src/index.js";

/** Large libraries that most runs never use. Each gets a file of its own, so that Node need not parse it. */
const LIBRARIES = [
  "@anthropic-ai/sdk",
  "@humanwhocodes/momoa",
  "@lezer/javascript",
  "@lezer/python",
  "@redis/client",
  "@xenova/transformers",
  "globby",
  "jsonc-parser",
  "mongodb",
  "openai",
  "pg",
  "re2js",
  "tar/parse",
  "tldts",
  "toml-eslint-parser",
  "unbash",
  "undici",
  "yaml",
  "yauzl",
  "zod",
];

/** Code that cannot wait for an `import()` uses these, so they load when one of their exports is first used. */
const PARSERS = /^(?:@lezer\/(?:javascript|python)|jsonc-parser|tldts|toml-eslint-parser|unbash)$/;

/** One file each. What such a file reaches only by `import()` is in it too, but runs only when it is asked for. */
const PROGRAMS = {
  program: "src/cli/program.ts",
  scan: "src/cli/scan-program.ts",
  triage: "src/features/hook/call.ts",
  worker: "src/scan/worker.ts",
  index: "src/index.ts",
};

/** Few calls of the hook have to run discovery, and the rest should not have to parse it. */
const HOOK_DISCOVERY = "src/features/hook/discovery.ts";

const PDF_THREAD = "src/read/containers/pdf-thread.ts";

/** PDF.js drops text that lies off the page, and has no option to keep it. Other extractors give it to an agent. */
const keepTextOffPage: Plugin = {
  name: "keep-text-off-page",
  setup: (build) =>
    build.onLoad({ filter: /pdf(?:\.worker)?\.mjs$/ }, ({ path }) => {
      // Its own source map names files that are not installed.
      const source = readFileSync(path, "utf8").replace(/^\/\/# sourceMappingURL=.*/m, "");
      const contents = source.replaceAll("viewBox: this.view,", "viewBox: [-Infinity, -Infinity, Infinity, Infinity],");
      if (path.endsWith("worker.mjs") && contents === source) throw new Error("PDF.js has changed how it clips text");
      return { contents };
    }),
};

/** What the Redis and MongoDB clients would load if they found it. They must never find it in a scanned project. */
const CLIENT_EXTRAS =
  /^(?:@aws-sdk\/credential-providers|@mongodb-js\/zstd|@node-rs\/xxhash|@opentelemetry\/api|aws4|gcp-metadata|kerberos|mongodb-client-encryption|snappy|socks)$/;

const withoutClientExtras: Plugin = {
  name: "without-client-extras",
  setup(build) {
    build.onResolve({ filter: CLIENT_EXTRAS }, ({ path, importer }) =>
      /node_modules[\\/](?:mongodb|@redis)[\\/]/.test(importer) ? { path, namespace: "absent" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "absent" }, ({ path }) => ({
      contents: `module.exports = {}; throw new Error("memsweep does not include ${path}");`,
    }));
  },
};

const onlyScan: Plugin = {
  name: "only-scan",
  setup: (build) =>
    build.onLoad({ filter: /src[\\/]cli[\\/]commands[\\/]\w+\.ts$/ }, ({ path }) =>
      basename(path) === "scan.ts" ? undefined : { contents: "" },
    ),
};

const COMMON = {
  bundle: true,
  // Node starts CommonJS sooner, and `require` can wait until a module is needed, which a static `import` cannot.
  format: "cjs",
  platform: "node",
  target: "node20",
  // This turns `import()` into `require`, which is quicker.
  supported: { "dynamic-import": false },
  external: Object.keys(manifest.dependencies),
  alias: {
    // Their install scripts download binaries, and only images and browsers need them.
    sharp: "./scripts/empty.js",
    "onnxruntime-web": "./scripts/empty.js",
    // Its UMD build hides its imports from the bundler.
    "jsonc-parser": "jsonc-parser/lib/esm/main.js",
    // Its CommonJS build has tldts-core inside, which the SBOM would then lack.
    tldts: "tldts/dist/es6/index.js",
  },
  logLevel: "error",
} satisfies BuildOptions;

/** The result cache is keyed by the hashes in the names. */
const CHUNK = {
  outdir: "dist/chunks",
  entryNames: "[name]-[hash]",
  // Parsing is the largest part of start-up. With MEMSWEEP_DEBUG, a stack trace still names the sources.
  minify: true,
  lineLimit: 200,
  sourcemap: true,
  sourcesContent: false,
  define: { "import.meta.url": "ownUrl" },
  // Code looks for shipped files from here upwards, and must not stop at dist/package.json.
  banner: {
    js: '"use strict"; const ownUrl = require("node:url").pathToFileURL(__dirname + "/../../package.json").href;',
  },
} satisfies BuildOptions;

/** Writes the code in dist/, and returns the source files that went into it. */
export async function bundle(): Promise<string[]> {
  const sources = new Set<string>();
  /** The file name of each chunk, by its package's name or its source's path. */
  const chunks = new Map<string, string>();

  const linkChunks = (folder: string): Plugin => ({
    name: "link-chunks",
    setup: (build) =>
      build.onResolve({ filter: /./ }, ({ path, resolveDir }) => {
        const chunk = chunks.get(path.startsWith(".") ? resolve(resolveDir, path).replace(/\.js$/, ".ts") : path);
        return chunk ? { path: `${folder}/${chunk}`, external: true } : undefined;
      }),
  });

  const lazyParsers: Plugin = {
    name: "lazy-parsers",
    setup(build) {
      build.onResolve({ filter: PARSERS }, ({ path }) => ({ path, namespace: "lazy" }));
      build.onResolve({ filter: /./, namespace: "lazy" }, ({ path }) => ({ path, external: true }));
      build.onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => {
        // From Node 23 on, a CommonJS package has an export of this name too.
        const names = Object.keys((await import(path)) as object).filter((name) => name !== "module.exports");
        const getters = names.map((name) => `get ${name}() { return require("./${chunks.get(path)}").${name}; }`);
        return { contents: `module.exports = { ${getters.join(", ")} };` };
      });
    },
  };

  async function write(options: BuildOptions): Promise<string> {
    const { metafile } = await build({ ...COMMON, ...options, metafile: true });
    const [file, { inputs }] = Object.entries(metafile.outputs).find(([, output]) => output.entryPoint)!;
    for (const [source, { bytesInOutput }] of Object.entries(inputs)) if (bytesInOutput > 0) sources.add(source);
    return basename(file);
  }

  for (const name of LIBRARIES)
    chunks.set(
      name,
      await write({
        ...CHUNK,
        entryPoints: { [name.startsWith("@") ? basename(name) : name.replace("/", "-")]: name },
        plugins: [withoutClientExtras],
      }),
    );
  chunks.set(resolve(HOOK_DISCOVERY), await write({ ...CHUNK, entryPoints: [HOOK_DISCOVERY], plugins: [lazyParsers] }));
  const programs = Object.entries(PROGRAMS).map(async ([name, source]) => {
    // The library's users see its names in their own errors and stack traces.
    const options = { ...CHUNK, minify: name !== "index", plugins: [lazyParsers, linkChunks(".")] };
    if (name === "scan") options.plugins.push(onlyScan);
    return [resolve(source), await write({ ...options, entryPoints: { [name]: source } })] as const;
  });
  for (const [source, file] of await Promise.all(programs)) chunks.set(source, file);

  await write({ entryPoints: ["src/cli/main.ts"], outfile: "dist/cli.js", plugins: [linkChunks("./chunks")] });
  const load = (source: string): string => `require("./chunks/${chunks.get(resolve(source))}")`;
  writeFileSync("dist/worker.js", `${load(PROGRAMS.worker)};\n`);
  const pdf = await write({ ...CHUNK, entryPoints: [PDF_THREAD], plugins: [keepTextOffPage] });
  writeFileSync("dist/pdf.js", `require("./chunks/${pdf}");\n`);
  // Korean, Japanese and Chinese fonts name their characters through these tables.
  cpSync("node_modules/pdfjs-dist/cmaps", "dist/cmaps", { recursive: true });
  // An `import` of CommonJS sees only the names that Node finds in this form.
  const exported = Object.keys(library).map((name) => `exports.${name} = ${load(PROGRAMS.index)}.${name};\n`);
  writeFileSync("dist/index.js", exported.join(""));
  writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
  return [...sources];
}
