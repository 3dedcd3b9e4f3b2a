import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** From the top down. A layer imports only from those after it. */
const LAYERS = ['ui', 'learning', 'index', 'exchange', 'assist', 'airflow', 'scenario', 'jinja', 'python'];

const NUNJUCKS = { regex: '^nunjucks', message: 'Only src/lib/jinja/syntax imports nunjucks.' };
const ONLY_ITS_PARSER = {
  regex: '^nunjucks(?!/src/parser\\.js$)',
  message: "nunjucks's compiler and runtime must never ship.",
};

function layerRules(layer, files, nunjucks = NUNJUCKS) {
  const above = LAYERS.slice(0, LAYERS.indexOf(layer));
  const upwards = {
    regex: `^(\\$lib|[./]*\\.)/(?!airflow/versions/releases$)(${['routes', ...above].join('|')})(/|$)`,
    message: 'Imports go down the layers, never up.',
  };
  const dom =
    layer === 'ui' ? [] : ['window', 'document', 'location', 'history', 'navigator', 'localStorage', 'sessionStorage'];
  return {
    files,
    rules: {
      'no-restricted-imports': ['error', { patterns: [upwards, nunjucks] }],
      'no-restricted-globals': ['error', ...dom],
    },
  };
}

const NAMED_VERSION = {
  selector: 'Literal[value=/^[1-9][.][0-9]+$/][raw=/^[\'"]/]',
  message: 'Only airflow/versions names a version. Elsewhere a fact holds for a VersionRange.',
};

export default defineConfig(
  globalIgnores(['.svelte-kit', 'build', 'dist', 'test-results']),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { 'no-eval': 'error', 'no-implied-eval': 'error', 'no-new-func': 'error' },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  // The versions that src/lib/python names are Python's own.
  {
    files: ['src/**'],
    ignores: ['src/lib/airflow/versions/**', 'src/lib/python/**'],
    rules: { 'no-restricted-syntax': ['error', NAMED_VERSION] },
  },
  LAYERS.map((layer) => layerRules(layer, [`src/lib/${layer}/**`, `src/lib/${layer}.ts`])),
  layerRules('jinja', ['src/lib/jinja/syntax/**'], ONLY_ITS_PARSER),
);
