import js from "@eslint/js";
import globals from "globals";

// The DOM reference runs partly in Node and partly in a page, where it defines these three.
const page = { dom: "readonly", overlay: "readonly", run: "readonly" };

export default [js.configs.recommended, { languageOptions: { globals: { ...globals.browser, ...globals.node, ...page } } }];
