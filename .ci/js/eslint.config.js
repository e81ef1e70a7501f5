import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // Chromium 63, which the TVs of 2019 have, knows the JavaScript of 2018.
    languageOptions: { ecmaVersion: 2018, globals: globals.browser },
    rules: { "no-unused-vars": ["error", { caughtErrorsIgnorePattern: "^_" }] },
  },
  // This script is for the browsers that are too old for the rest.
  { files: ["**/too-old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
