import { CONTEXT_NAMES } from '../airflow/task/context';
import { ConnectionAccessor } from '../airflow/objects/connection';
import { VariableAccessor } from '../airflow/objects/variables';
import type { ClockAndSeed } from '../airflow/render';
import type { Simulation } from '../airflow/task/simulation';
import { environment } from '../jinja/environment';
import { GLOBALS, Namespace } from '../jinja/globals';
import { lookUpItem } from '../jinja/runtime/lookup';
import { Undefined } from '../jinja/runtime/undefined';
import { findAttribute, typeOf } from '../python/attributes';
import { Dict } from '../python/builtins/dict';
import { Opaque } from '../python/opaque';
import { repr } from '../python/repr';
import { PyObject, unproxied, type Value } from '../python/value';
import type { FullScenario } from '../scenario/scenario';
import { withScopeAfter, type TemplateScope } from './caret';
import { describeCallable, preview, signatureText, typeLabel } from './describe';
import { isIdentifier } from './typed-code';
import { realNamesOf } from '../python/type';
import { attempt } from '../python/errors';

/** Something that a template can name, for a list that people choose from. */
export interface Entry {
  name: string;
  kind: 'value' | 'function' | 'mock' | 'keyword' | 'unavailable';
  /** Its current value, or its signature. */
  detail: string;
  type?: string;
  doc: string;
}

const DETAIL_LENGTH = 200;
const MAX_KEYS = 500;

export function entryFor(name: string, value: Value | undefined, doc: string, simulation: Simulation): Entry {
  if (value === undefined || value instanceof Opaque)
    return { name, kind: 'unavailable', detail: 'no value here', doc };
  const callable = describeCallable(name, value);
  if (callable) return { name, kind: 'function', detail: signatureText(callable), doc: doc || callable.doc };
  // An accessor prints whatever it last gave, which says nothing about it.
  const isAccessor = value instanceof VariableAccessor || value instanceof ConnectionAccessor || name === 'var';
  const text = isAccessor ? undefined : preview(value, simulation, DETAIL_LENGTH);
  return { name, kind: 'value', detail: text ?? typeLabel(value), type: typeLabel(value), doc };
}

export function namesInScope({ scope, simulation }: TemplateScope): Entry[] {
  const docs = new Map([...environment().globals.keys()].map((name) => [name, '']));
  for (const { name, doc, versions } of CONTEXT_NAMES)
    if (versions.includes(simulation.profile.version)) docs.set(name, doc);
  for (const [name] of scope.visible())
    docs.set(name, name === 'loop' ? 'Where the loop is.' : 'Set by this template.');
  return Array.from(docs, ([name, doc]) => {
    const value = attempt(() => scope.get(name));
    return entryFor(name, value instanceof Undefined ? undefined : value, doc, simulation);
  });
}

/** The names that the user chose: a dict's keys, or the variables or connections behind an accessor. */
export function keyNames(owner: Value, { scenario }: Simulation): string[] {
  if (owner instanceof VariableAccessor) return Object.keys(scenario.variables);
  if (owner instanceof ConnectionAccessor) return Object.keys(scenario.connections);
  const dict = owner instanceof Namespace ? owner.attributes : owner;
  return dict instanceof Dict
    ? Array.from(dict.entries(), ([key]) => key).filter((key) => typeof key === 'string')
    : [];
}

export function keysOf(owner: Value, simulation: Simulation): Entry[] {
  const doc =
    owner instanceof VariableAccessor
      ? 'A variable.'
      : owner instanceof ConnectionAccessor
        ? 'A connection.'
        : 'A key.';
  return keyNames(owner, simulation)
    .slice(0, MAX_KEYS)
    .map((name) => ({
      ...entryFor(
        name,
        attempt(() => lookUpItem(owner, name)),
        doc,
        simulation,
      ),
      kind: 'mock',
    }));
}

const ownNamesOf = (value: Value) => (value instanceof PyObject ? [...(value.ownNames?.() ?? [])] : []);

export const publicAttributes = (value: Value) =>
  [...new Set([...realNamesOf(typeOf(unproxied(value)).facts), ...ownNamesOf(value)])].filter(
    (name) => name && !name.startsWith('_'),
  );

/** Every public attribute of the real class, those that are not simulated included. */
export function membersOf(given: Value, simulation: Simulation): Entry[] {
  const owner = unproxied(given);
  if (owner instanceof Undefined) return [];
  return publicAttributes(owner).map((name) => {
    const member = typeOf(owner).members.get(name);
    if (member || !typeOf(owner).hasRealAttribute(name))
      return entryFor(
        name,
        attempt(() => findAttribute(owner, name)),
        member?.doc ?? '',
        simulation,
      );
    return {
      name,
      kind: 'unavailable',
      detail: 'not simulated here',
      doc: 'Airflow has it, but the playground cannot tell its value.',
    };
  });
}

/** How a template reaches a key: after a dot where that works, and in brackets where it does not. */
export const accessTo = (owner: Value, key: string) =>
  isIdentifier(key) && !typeOf(owner).hasRealAttribute(key) ? `.${key}` : `[${repr(key)}]`;

/** Every name of the context and every mock, each under the expression that gives it. */
export function listContext(scenario: FullScenario, clockAndSeed: ClockAndSeed): Entry[] {
  return withScopeAfter('', scenario, clockAndSeed, entriesOfContext) ?? [];
}

/** `xcom_pull` itself, and the call that reads each XCom. */
function xcomEntries(templateScope: TemplateScope): Entry[] {
  const { simulation } = templateScope;
  const pulls = simulation.scenario.xcoms.map(
    ({ taskId, key = 'return_value' }) =>
      `ti.xcom_pull(task_ids=${repr(taskId)}${key === 'return_value' ? '' : `, key=${repr(key)}`})`,
  );
  const entryAt = (name: string, doc: string) => entryFor(name, templateScope.evaluate(name), doc, simulation);
  const mocks = [...new Set(pulls)]
    .slice(0, MAX_KEYS)
    .map((pull): Entry => ({ ...entryAt(pull, 'An XCom.'), kind: 'mock' }));
  return [entryAt('ti.xcom_pull', ''), ...mocks];
}

function entriesOfContext(templateScope: TemplateScope): Entry[] {
  const mocks = ['params', 'dag_run.conf', 'var.value', 'conn'].flatMap((path) => {
    const owner = templateScope.evaluate(path) ?? null;
    return keysOf(owner, templateScope.simulation).map((entry) => ({
      ...entry,
      name: path + accessTo(owner, entry.name),
    }));
  });
  const macros = membersOf(templateScope.evaluate('macros')!, templateScope.simulation)
    .filter(({ kind }) => kind !== 'unavailable')
    .map((entry) => ({ ...entry, name: `macros.${entry.name}` }));
  return [
    ...namesInScope(templateScope).filter(({ name }) => !GLOBALS.has(name)),
    ...mocks,
    ...xcomEntries(templateScope),
    ...macros,
  ];
}
