import js from "@eslint/js";
import globals from "globals";

const IN_NODE = ["tests/js/**", "canfield_site/assets/build.js"];

export default [
  { ignores: [".venv/", "dist/", "canfield_site/assets/built/"] },
  js.configs.recommended,
  { ignores: IN_NODE, languageOptions: { globals: globals.browser } },
  { files: IN_NODE, languageOptions: { globals: globals.node } },
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Names and other text from users must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
