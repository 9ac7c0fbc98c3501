import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["generated"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["src/*-worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];
