import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["annotator/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      complexity: ["error", 15],
      eqeqeq: "error",
      "max-len": ["error", 100],
      "max-lines": ["error", 350],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
