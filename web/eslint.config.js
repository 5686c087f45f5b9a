// Run from the top of the checkout, since the views are in `src`.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/target"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["web/page/worker.js"], languageOptions: { sourceType: "script", globals: globals.worker } },
  { files: ["web/tests/*.js"], languageOptions: { globals: globals.node } },
];
