import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import tseslint from "typescript-eslint";

/** The folders of src/. Each may import only from those before it. */
const FOLDERS = [
  ..."core state text syntax git policy discover read stores detect provenance sources verdict report scan".split(" "),
  ..."rules respond learn garden notify hook doctor schedule".split(" ").map((name) => `features/${name}`),
  "cli",
].map((folder) => `src/${folder}`);

const zones = FOLDERS.map((target, at) => ({
  target,
  from: [...FOLDERS.slice(at + 1), "src/index.ts"],
  message: "A folder may import only from those before it in eslint.config.js.",
}));

const off = (names) => Object.fromEntries(names.map((name) => [`@typescript-eslint/${name}`, "off"]));

export default tseslint.config(
  { ignores: ["dist", ".refit", ".venv"] },
  js.configs.recommended,
  tseslint.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { project: "tsconfig.eslint.json", tsconfigRootDir: import.meta.dirname } },
    // An async function with no await is the plain way to meet an interface that returns a promise. Interfaces declare
    // callbacks as methods, and destructuring one of those loses no `this`.
    rules: off(["require-await", "unbound-method"]),
  },
  { files: ["**/*.js"], languageOptions: { globals: { process: "readonly", console: "readonly" } } },
  {
    // These need no type annotations.
    files: ["test/**", "**/*.js"],
    rules: off(["argument", "assignment", "call", "member-access", "return"].map((use) => `no-unsafe-${use}`)),
  },
  {
    files: ["src/**"],
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts"],
      "import-x/resolver-next": [createNodeResolver({ extensionAlias: { ".js": [".ts", ".js"] } })],
    },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-restricted-paths": ["error", { basePath: import.meta.dirname, zones }],
    },
  },
  {
    files: ["src/**/*.ts"],
    ignores: ["src/index.ts", ...FOLDERS.map((folder) => `${folder}/**`)],
    rules: {
      "no-restricted-syntax": ["error", { selector: "Program", message: "Add this folder to eslint.config.js." }],
    },
  },
);
