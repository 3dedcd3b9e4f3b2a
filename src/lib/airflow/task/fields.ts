import type { Resolver } from '../../jinja/runtime/scope';
import type { Observer } from '../../jinja/observer';
import { renderToValue } from '../../jinja/render';
import { findSource, loadTemplate, parseTemplate, type Source } from '../../jinja/template';
import { withAssumptions, withoutAssumptions } from '../../python/assumptions';
import { charge, COSTS, nested } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { attempt, Failure, NotSimulated } from '../../python/errors';
import { Opaque } from '../../python/opaque';
import type { Value } from '../../python/value';
import { hasDagFile, type FullScenario } from '../../scenario/scenario';
import { asFailure, assuming, describeFailure, describeValue, type Outcome } from '../outcome';
import { LABEL_FIELD, type FieldSummary, type TaskField } from './definition';
import { enterEnvironment } from './environment';
import type { Simulation } from './simulation';
import { isFilled } from './strings';

export interface RenderedField extends FieldSummary {
  outcome: Outcome;
}

/** The outcome of the scenario's `field`, or the first error, since that ends the task. */
export interface TaskRender {
  outcome: Outcome;
  value?: Value;
  maskedValue?: Value;
  /** Absent where the task fails before any field is rendered. */
  fields?: RenderedField[];
  /** The same fields with their values, by name. */
  renders?: Map<string, TaskRender>;
  /** What each template field held before. */
  written?: Map<TaskField, Value | undefined>;
}

/** The ending that makes Airflow take a string for a file name, if it has one. */
export const fileEnding = (text: string, { templateExt }: Pick<FullScenario, 'templateExt'>) =>
  templateExt.find((ending) => text.endsWith(ending));

/** Renders one string of a field, or the file that it names. */
function renderSource(source: Source, templateExt: string[], context: Resolver): Value {
  try {
    charge(COSTS.template);
    const namesFile = fileEnding(source.text, { templateExt }) !== undefined;
    return renderToValue(namesFile ? loadTemplate(source.text) : parseTemplate(source), context);
  } catch (error) {
    if (error instanceof Failure && !error.span)
      Object.assign(error, { source, span: { start: 0, end: source.text.length } });
    throw error;
  }
}

/**
 * When it loads a DAG, Airflow swaps a file name for the file's text, in the field itself or directly in its list.
 * Gives those files by their text.
 */
function inlineFiles(field: TaskField, scenario: FullScenario): Map<string, Source> {
  const files = new Map<string, Source>();
  function inline(item: Value): Value {
    const file = typeof item === 'string' && fileEnding(item, scenario) !== undefined && findSource(item);
    if (!file) return item;
    files.set(file.text, { ...file, isInlined: true });
    field.language ??= /\.(\w+)$/.exec(file.name!)?.[1];
    return file.text;
  }
  const value = field.read();
  const inlined = Array.isArray(value) ? value.map(inline) : inline(value);
  if (files.size > 0) field.write(inlined);
  return files;
}

function renderField(field: TaskField, files: Map<string, Source> | undefined, simulation: Simulation): Value {
  const { renderObject, isResolved } = simulation.definition;
  const { templateExt } = field.renderedLater ?? simulation.scenario;
  const context = field.renderedLater?.begin(simulation) ?? simulation.context;
  function render(value: Value, isWholeField = false): Value {
    if (!field.renderedLater && isResolved?.(value)) return value;
    if (typeof value === 'string')
      return renderSource(files?.get(value) ?? field.sourceOf(value), templateExt, context);
    if (value instanceof Dict)
      return nested(() => new Dict(Array.from(value.entries(), ([key, item]) => [key, render(item)])));
    if (Array.isArray(value)) return nested(() => value.map((item) => render(item)));
    return renderObject ? renderObject(value, render, isWholeField) : value;
  }
  const value = field.read();
  // An empty field is not rendered at all, so even native rendering leaves it as it is.
  if (!field.isTemplate || !isFilled(value)) return value;
  // A property's setter may store something else.
  field.write(render(value, true));
  return field.read();
}

export function orFailure<T>(action: () => T): T | Failure {
  try {
    return action();
  } catch (error) {
    return asFailure(error);
  }
}

function describeField(result: Value | Failure, name: string, { scenario, installation }: Simulation): TaskRender {
  if (result instanceof Failure) return { outcome: describeFailure(result, scenario) };
  const described = orFailure(() => describeValue(result, installation.masker, name));
  if (described instanceof Failure) return { outcome: describeFailure(described, scenario) };
  return { outcome: described[0], value: result, maskedValue: described[1] };
}

function withOtherFields(outcome: Outcome, fields: RenderedField[], scenario: FullScenario): Outcome {
  if (hasDagFile(scenario) || fields.length === 1 || !('text' in outcome)) return outcome;
  const others = fields.filter(({ name }) => name !== scenario.field);
  return { ...outcome, otherFields: Object.fromEntries(others.map(({ name, outcome }) => [name, outcome])) };
}

/** Renders a task's fields in order, each seeing the results of those before. `assumed` bears on them all. */
export function renderFields(simulation: Simulation, assumed: string[], observer?: Observer): TaskRender {
  const { definition, scenario } = simulation;
  const templated = definition.fields.filter(({ isTemplate }) => isTemplate);
  const written = new Map(templated.map((field) => [field, withoutAssumptions(() => attempt(field.read))]));
  const ofEnvironment = withAssumptions(() => enterEnvironment(simulation, observer)).assumptions;
  const refusal = withAssumptions(() => orFailure(() => definition.check?.()));
  if (refusal.result instanceof Failure)
    return { outcome: assuming(describeFailure(refusal.result, scenario), refusal.assumptions), written };
  const inlined = definition.isUnmapped ? [] : templated.filter(({ renderedLater }) => !renderedLater);
  const files = new Map(
    inlined.map((field) => [field, withAssumptions(() => attempt(() => inlineFiles(field, scenario))).result]),
  );
  const unprepared = orFailure(() => definition.isUnmapped || definition.prepare?.());
  if (unprepared instanceof Failure) return { outcome: describeFailure(unprepared, scenario), written };

  const results = definition.fields.map((field) =>
    withAssumptions(() => {
      observer?.startedField?.(field.name);
      const result = orFailure(() => renderField(field, files.get(field), simulation));
      if (result instanceof NotSimulated) attempt(() => field.write(new Opaque(result.message)));
      return result;
    }),
  );
  // Masking comes last, since any field may have read a secret that another holds.
  const renders = results.map(({ result, assumptions }, index): TaskRender => {
    const described = withAssumptions(() => describeField(result, definition.fields[index].name, simulation));
    const reasons = [...assumed, ...ofEnvironment, ...assumptions, ...described.assumptions];
    const { outcome, value, maskedValue } = described.result;
    return { outcome: assuming(outcome, reasons, definition.assumedOfOperator), value, maskedValue };
  });

  const shown = definition.fields
    .map((field, index) => ({ field, render: renders[index] }))
    .filter(({ field }) => !field.isHidden);
  const fields = shown.map(({ field: { name, isTemplate, isUnset, language, place }, render: { outcome } }) => ({
    name,
    isTemplate,
    isUnset,
    language,
    place,
    outcome,
  }));
  // A label renders after the task has run, so its error stops no other field.
  const failing = shown.find(({ field, render }) => 'error' in render.outcome && field.name !== LABEL_FIELD);
  const { outcome, value, maskedValue } = (failing ?? shown.find(({ field }) => field.name === scenario.field)!).render;
  const byName = new Map(shown.map(({ field, render }) => [field.name, render]));
  return { outcome: withOtherFields(outcome, fields, scenario), value, maskedValue, fields, renders: byName, written };
}
