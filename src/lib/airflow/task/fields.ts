import type { Observer } from '../../jinja/observer';
import type { Source } from '../../jinja/template';
import { nested } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { truthy } from '../../python/compare';
import { attempt, Failure } from '../../python/errors';
import { Opaque } from '../../python/opaque';
import type { Value } from '../../python/value';
import type { Definition, RenderedField, TaskRender } from '../definition';
import { enterEnvironment, inlined, renderItems, renderSource } from './field';
import { describeFailure, describeValue, type Outcome } from '../outcome';
import type { Simulation } from './simulation';

export interface TaskField extends Omit<RenderedField, 'outcome'> {
  read(): Value;
  write(value: Value): void;
  /** A string of this field, with where it was written. */
  sourceOf(text: string): Source;
}

/** Renders what is no string, list or dict. `isWholeField` is false for an item of a container. */
export type ObjectRenderer = (value: Value, render: (item: Value) => Value, isWholeField: boolean) => Value;

export function stringsIn(value: Value | undefined): string[] {
  if (typeof value === 'string') return [value];
  const items =
    value instanceof Dict
      ? Array.from(value.entries(), ([, item]) => item)
      : value instanceof Tuple
        ? value.items
        : value;
  return Array.isArray(items) ? nested(() => items.flatMap(stringsIn)) : [];
}

export const jinjaIn = (value: Value | undefined) => stringsIn(value).filter((text) => /\{[{%]/.test(text));

/** Gives what an action gives, or the outcome of its failure. */
function orFailure<T>(simulation: Simulation, action: () => T): T | { failure: Outcome } {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { failure: describeFailure(error, simulation.scenario) };
  }
}

/** The parts of a definition for a task with several fields, which render in order and see each other's results. */
export function defineFields(
  simulation: Simulation,
  fields: TaskField[],
  renderObject: ObjectRenderer = (value) => value,
): Pick<Definition, 'render' | 'templates'> {
  const templated = fields.filter(({ isTemplate }) => isTemplate);
  const written = new Map(templated.map((field) => [field, attempt(() => stringsIn(field.read())) ?? []]));
  const files = new Map<string, Source>();

  function inlineFiles(field: TaskField): void {
    const inline = (item: Value) => {
      const file = typeof item === 'string' ? inlined(item, simulation) : undefined;
      if (!file) return item;
      files.set(file.text, file);
      field.language ??= /\.(\w+)$/.exec(file.name!)?.[1];
      return file.text;
    };
    const value = field.read();
    field.write(Array.isArray(value) ? value.map(inline) : inline(value));
  }

  function renderOne(field: TaskField): Value {
    const render = (value: Value, isWholeField = false): Value =>
      typeof value === 'string'
        ? renderSource(files.get(value) ?? field.sourceOf(value), simulation)
        : (renderItems(value, render) ?? renderObject(value, render, isWholeField));
    const value = field.read();
    return field.isTemplate && truthy(value) ? render(value, true) : value;
  }

  function render(observer?: Observer): TaskRender {
    enterEnvironment(simulation, observer);
    for (const field of templated) attempt(() => inlineFiles(field));
    const results = fields.map((field) => {
      const result = orFailure(simulation, () => ({ value: renderOne(field) }));
      if ('value' in result) field.write(result.value);
      else if ('unsupported' in result.failure) field.write(new Opaque(result.failure.unsupported));
      return result;
    });
    // Masking comes last, since any field may have read a secret that another holds.
    const rendered = results.map((result, index): TaskRender => {
      const described =
        'value' in result
          ? orFailure(simulation, () => describeValue(result.value, simulation.masker, fields[index].name))
          : result;
      if ('failure' in described) return { outcome: described.failure };
      const { assumed } = simulation.definition;
      return {
        outcome: { ...described[0], ...(assumed && { assumed }) },
        value: (result as { value: Value }).value,
        maskedValue: described[1],
      };
    });
    const chosen = rendered[fields.findIndex(({ name }) => name === simulation.scenario.field)];
    return {
      ...(rendered.find(({ outcome }) => 'error' in outcome) ?? chosen),
      fields: fields.map(({ name, isTemplate, isUnset, language, place }, index) => ({
        name,
        isTemplate,
        isUnset,
        language,
        place,
        outcome: rendered[index].outcome,
      })),
    };
  }

  return { render, templates: () => [...written].flatMap(([field, texts]) => texts.map(field.sourceOf)) };
}
