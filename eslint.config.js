import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "api/assets/vendor"] },
  js.configs.recommended,
  { files: ["api/assets/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
