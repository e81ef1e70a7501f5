import js from "@eslint/js";
import globals from "globals";

// The page keeps to the JavaScript of 2019, since a TV's browser is seldom new.
export default [js.configs.recommended, { languageOptions: { ecmaVersion: 2019, globals: globals.browser } }];
