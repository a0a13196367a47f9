import js from "@eslint/js";

const markup = "Names from a scene must stay text: use textContent or make().";

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows better
      eqeqeq: "error",
      "max-len": ["error", 120],
      "max-lines-per-function": ["error", 100],
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: markup })),
      ],
    },
  },
];
