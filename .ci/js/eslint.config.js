import js from "@eslint/js";
import globals from "globals";

// The oldest JavaScript that the page is written for, since a TV's browser is seldom new.
export default [js.configs.recommended, { languageOptions: { ecmaVersion: 2019, globals: globals.browser } }];
