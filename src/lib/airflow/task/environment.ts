import { environment, useEnvironment } from '../../jinja/environment';
import { GLOBALS, SANDBOXED_GLOBALS } from '../../jinja/globals';
import { DEFAULT_OPTIONS, withDefaults, type JinjaOptions } from '../../jinja/options';
import { NotSimulated, PyError } from '../../python/errors';
import { checkSourceSize } from '../inputs';
import type { Simulation } from './simulation';
import type { Observer } from '../../jinja/observer';

function optionsOf(given: Partial<JinjaOptions>): JinjaOptions {
  const names = Object.keys(given);
  const unknown = names.find((name) => !Object.hasOwn(DEFAULT_OPTIONS, name));
  if (unknown) throw new NotSimulated(`the Jinja option ${unknown}`);
  if (names.length === 0) return DEFAULT_OPTIONS;
  const options = withDefaults(given);
  if ([options.block_start_string, options.comment_start_string].includes(options.variable_start_string)) {
    throw new PyError('AssertionError', 'block, variable and comment start strings must be different.');
  }
  return options;
}

/** A file's path as the loader sees it, without `.` or empty parts. */
const normalizePath = (path: string) =>
  path
    .split('/')
    .filter((part) => part !== '' && part !== '.')
    .join('/');

export function enterEnvironment({ scenario, definition, profile: { jinja } }: Simulation, observer?: Observer): void {
  const options = optionsOf(scenario.jinjaOptions);
  // Airflow's native environment is not sandboxed.
  const sandboxed = jinja.sandboxed && !scenario.native;
  const files = new Map(
    Object.entries(scenario.files).map(([path, text]) => [normalizePath(path), { name: path, text }]),
  );
  useEnvironment({
    version: jinja.version,
    filters: jinja.filters,
    tests: jinja.tests,
    strictUndefined: jinja.strictUndefined,
    options,
    sandboxed,
    native: scenario.native,
    globals: sandboxed ? SANDBOXED_GLOBALS : GLOBALS,
    findFile(path) {
      const file = files.get(normalizePath(path));
      if (file) checkSourceSize(file.text);
      return file;
    },
    searchPath: ['dags'],
    templates: new Map(),
    autoescape: options.autoescape,
    observer,
  });
  definition.adjust?.(environment());
}
