import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// The DOM reference runs partly in Node and partly in a page, where it defines these three.
const page = { dom: "readonly", overlay: "readonly", run: "readonly" };

export default [
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node, ...page } } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  // Games add their own members to an empty interface of the typings.
  { files: ["**/*.d.ts"], rules: { "@typescript-eslint/no-empty-object-type": "off" } },
];
