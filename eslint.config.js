import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const INEXACT_MATH = 'sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log1p log2 log10 pow cbrt hypot';

export default defineConfig(
  { ignores: ['dist', 'coverage', 'runs', 'test/fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts'],
    ignores: ['examples/**', 'templates/**'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['spectator/**', 'test/spectator/**'], languageOptions: { globals: globals.browser } },
  {
    // A replay must verify on any machine, so simulation uses only arithmetic that IEEE 754 fixes to the last bit.
    files: ['core/**', 'arenas/*/{rules,bots}/**', 'agents/scripted/basic.ts'],
    ignores: ['core/node/**', 'core/*.ts'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'process'],
      'no-restricted-syntax': ['error', { selector: "BinaryExpression[operator='**']", message: 'Multiply instead.' }],
      'no-restricted-properties': [
        'error',
        ...`random ${INEXACT_MATH}`
          .split(' ')
          .map((property) => ({ object: 'Math', property, message: 'Use core/math instead.' })),
      ],
    },
  },
);
