import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", ".fuzz"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["web/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text. Build elements with `make`.",
        })),
      ],
    },
  },
  { files: ["tests/**", "benches/**"], languageOptions: { globals: globals.node } },
];
