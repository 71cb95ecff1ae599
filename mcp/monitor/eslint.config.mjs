// Paths are from the repository's root, where make runs ESLint.
import {readFileSync, readdirSync} from 'node:fs';

import js from '@eslint/js';
import globals from 'globals';

const page = 'mcp/monitor/page';

// A module that has no types says so in its first line, and is left out here too.
const untyped = readdirSync(page, {recursive: true})
  .map(name => `${page}/${name}`)
  .filter(path => path.endsWith('.js') && readFileSync(path, 'utf8').startsWith('// @ts-nocheck'));

export default [
  {ignores: untyped},
  js.configs.recommended,
  {
    languageOptions: {globals: globals.browser},
    rules: {
      eqeqeq: 'error',
      'max-len': ['error', {code: 140}],
      'no-var': 'error',
      'prefer-const': 'error',
      // Users' text must never be read as markup.
      'no-restricted-properties': ['error', {property: 'innerHTML'}, {property: 'outerHTML'}, {property: 'insertAdjacentHTML'}],
    },
  },
  {files: ['bench/**'], languageOptions: {globals: globals.node}},
];
