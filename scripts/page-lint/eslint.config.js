import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const makesMarkup = "/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/";

export default [
  js.configs.recommended,
  { rules: { "eqeqeq": "error", "no-shadow": "error", "prefer-const": "error" } },
  ...[...typescript.configs.strict, hooks.configs["recommended-latest"]].map((config) => ({ ...config, files: ["**/*.{ts,tsx}"] })),
  {
    files: ["**/*.{ts,tsx}"],
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "no-restricted-syntax": [
        "error",
        { selector: `:matches(Identifier, JSXIdentifier)[name=${makesMarkup}]`, message: "Users' text must stay text." },
      ],
    },
  },
  // The tests run in Node.js, and hand some of their functions to the browser.
  { files: ["**/*.js"], languageOptions: { sourceType: "commonjs", globals: { ...globals.node, ...globals.browser } } },
];
