import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "build", "docs/generated", "site"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, STYLE: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
];
