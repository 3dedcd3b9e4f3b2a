import { fileTreeOf, keyOf } from '../../python/files/file-tree';
import { environment, useEnvironment } from '../../jinja/environment';
import { GLOBALS, SANDBOXED_GLOBALS } from '../../jinja/globals';
import { DEFAULT_OPTIONS, withDefaults, type JinjaOptions } from '../../jinja/options';
import { NotSimulated, PyError } from '../../python/errors';
import { checkSourceSize } from '../inputs';
import type { Simulation } from './simulation';
import type { Observer } from '../../jinja/observer';

function optionsOf(given: Partial<JinjaOptions>): JinjaOptions {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(DEFAULT_OPTIONS, name));
  if (unknown) throw new NotSimulated(`the Jinja option ${unknown}; remove it to try the rest`);
  const options = withDefaults(given);
  if ([options.block_start_string, options.comment_start_string].includes(options.variable_start_string)) {
    throw new PyError('AssertionError', 'block, variable and comment start strings must be different.');
  }
  return options;
}

export function enterEnvironment(simulation: Simulation, observer?: Observer): void {
  const { scenario, definition, installation } = simulation;
  const { jinja } = simulation.profile;
  const options = optionsOf(scenario.jinjaOptions);
  // Airflow's native environment is not sandboxed.
  const sandboxed = jinja.sandboxed && !scenario.native;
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
      const file = fileTreeOf(scenario.files).files.get(keyOf(path));
      if (!file) return undefined;
      checkSourceSize(file.text);
      installation.reads.files.add(file.name);
      return file;
    },
    searchPath: ['dags'],
    templates: new Map(),
    parses: installation.parses,
    autoescape: options.autoescape,
    observer,
  });
  definition.adjust?.(environment());
}
