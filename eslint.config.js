import js from "@eslint/js";
import tseslint from "typescript-eslint";

// Imports point one way along the pipeline: a step may use earlier steps, never later ones.
const STEPS = "core git policy discover read stores detect provenance verdict report scan respond cli".split(" ");

const oneWayImports = STEPS.slice(0, -1).map((step, index) => ({
  files: [`src/${step}/**`],
  rules: {
    "no-restricted-imports": ["error", { patterns: STEPS.slice(index + 1).map((later) => `../**/${later}/*`) }],
  },
}));

export default tseslint.config(
  { ignores: ["dist", ".refit", ".venv"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { files: ["src/**"], rules: { "@typescript-eslint/explicit-module-boundary-types": "error" } },
  { files: ["**/*.js"], languageOptions: { globals: { process: "readonly", console: "readonly" } } },
  ...oneWayImports,
);
