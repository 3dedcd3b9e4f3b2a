import { environment, useEnvironment } from '../../jinja/environment';
import { GLOBALS, SANDBOXED_GLOBALS } from '../../jinja/globals';
import { DEFAULT_OPTIONS, withDefaults, type JinjaOptions } from '../../jinja/options';
import { renderToValue } from '../../jinja/render';
import { findSource, loadTemplate, parseTemplate, type Source } from '../../jinja/template';
import { nested } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { Failure, NotSimulated, PyError } from '../../python/errors';
import type { Value } from '../../python/value';
import { contextOf } from './context';
import type { Simulation } from './simulation';
import type { Observer } from '../../jinja/observer';
import { type FullScenario } from '../../scenario/scenario';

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
    findFile: (path) => files.get(normalizePath(path)),
    searchPath: ['dags'],
    templates: new Map(),
    autoescape: options.autoescape,
    observer,
  });
  definition.adjust?.(environment());
}

/** The ending that makes Airflow take a string for a file name, if it has one. */
export const fileEnding = (text: string, { templateExt }: FullScenario) =>
  templateExt.find((ending) => text.endsWith(ending));

export const namesFile = (text: string, { scenario }: Simulation) => fileEnding(text, scenario) !== undefined;

/** Renders one string of a field, or the file that it names. */
export function renderSource(source: Source, simulation: Simulation): Value {
  try {
    const template = namesFile(source.text, simulation) ? loadTemplate(source.text) : parseTemplate(source);
    return renderToValue(
      template,
      simulation.once('context', () => contextOf(simulation)),
    );
  } catch (error) {
    if (error instanceof Failure && !error.span)
      Object.assign(error, { source, span: { start: 0, end: source.text.length } });
    throw error;
  }
}

/** When it loads a DAG, Airflow swaps a file name for the file's text, in the field itself or directly in its list. */
export function inlined(text: string, simulation: Simulation): Source | undefined {
  const file = namesFile(text, simulation) ? findSource(text) : undefined;
  return file && { ...file, isInlined: true };
}

/** A list or dict with `render` applied to each item, or undefined for any other value. */
export function renderItems(value: Value, render: (item: Value) => Value): Value | undefined {
  if (value instanceof Dict)
    return nested(() => new Dict(Array.from(value.entries(), ([key, item]) => [key, render(item)])));
  return Array.isArray(value) ? nested(() => value.map((item) => render(item))) : undefined;
}

/** Renders the scenario's one field as Airflow does: every string at any depth. */
export function renderField(simulation: Simulation, observer?: Observer): Value {
  enterEnvironment(simulation, observer);
  const field = observer?.standIn ?? simulation.field;

  function render(value: Value, inlinesFiles: boolean): Value {
    if (typeof value !== 'string')
      return renderItems(value, (item) => render(item, value === field && Array.isArray(field))) ?? value;
    const source = (inlinesFiles && inlined(value, simulation)) || { name: null, text: value };
    // An empty field is not rendered at all, so even native rendering leaves it a string.
    return value === field && !source.text ? '' : renderSource(source, simulation);
  }

  return render(field, true);
}
