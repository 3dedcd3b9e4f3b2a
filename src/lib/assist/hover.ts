import { contextName } from '../airflow/task/context';
import { placeOf, type Place } from '../airflow/place';
import { inspectRender, type ClockAndSeed } from '../airflow/render';
import type { Simulation } from '../airflow/task/simulation';
import type { Source } from '../jinja/template';
import { environment } from '../jinja/environment';
import type { Expression } from '../jinja/syntax/nodes';
import { typeOf } from '../python/attributes';
import { unproxied, type Value } from '../python/value';
import type { FullScenario } from '../scenario/scenario';
import { templateAt, scopeAfter, type Caret } from './caret';
import { callableOf, describeCallable, preview, signatureText, typeLabel } from './describe';
import { Trace } from './trace';
import { isCalled, Tree, type Site } from './tree';
import { shorten } from './wording';

export interface Hover {
  place?: Place;
  /** The expression, or the signature of what it calls. */
  title: string;
  type?: string;
  value?: string;
  doc: string[];
}

function explain(
  { node, text }: Site,
  valueOf: (node: Expression) => Value | undefined,
  isLocal: (name: string) => boolean,
): [title: string, doc?: string] {
  const title = shorten(text, 80);
  if (node.typename === 'Symbol' && !isLocal(node.value)) return [title, contextName(node.value)?.doc];
  if (node.typename === 'Attribute')
    return [title, typeOf(unproxied(valueOf(node.target) ?? null)).members.get(node.name)?.doc];
  if (node.typename === 'Filter' || node.typename === 'Is') {
    const filter = environment()[node.typename === 'Is' ? 'tests' : 'filters'].get(node.name);
    if (filter) return [signatureText(callableOf(node.name, filter, 1)), filter.doc];
  }
  if (node.typename !== 'FunCall') return [title];
  const name =
    node.name.typename === 'Attribute' ? node.name.name : node.name.typename === 'Symbol' ? node.name.value : '';
  const callable = describeCallable(name, valueOf(node.name) ?? null);
  return callable ? [signatureText(callable), callable.doc] : [title];
}

/** The smallest expression at the caret, with the value that this run gave it. */
export function hoverAt(scenario: FullScenario, clockAndSeed: ClockAndSeed, caret: Caret): Hover | undefined {
  const at = templateAt(scenario, caret);
  if (!at) return undefined;
  const trace = new Trace();
  return inspectRender(
    scenario,
    clockAndSeed,
    ({ simulation }) => simulation && describeAt(at, trace, simulation),
    trace,
  );
}

function describeAt(at: { source: Source; before: string }, trace: Trace, simulation: Simulation): Hover | undefined {
  if (!simulation.installation.jinja) return undefined;
  const tree = new Tree(at.source);
  const smallest = tree.sites.findLast(({ start, end }) => start <= at.before.length && at.before.length < end);
  if (!smallest) return undefined;
  const site = isCalled(smallest) ? smallest.parent! : smallest;
  const templateScope = scopeAfter(tree.text.slice(0, site.start), simulation);
  const valueOf = (node: Expression) => {
    const traced = trace.of({ node, tree });
    return traced ? traced.value : templateScope?.evaluate(tree.sites.find((other) => other.node === node)!.text);
  };
  const [title, doc] = explain(site, valueOf, (name) => tree.bound.has(name));
  const [value, count] = [valueOf(site.node), trace.of(site)?.count ?? 0];
  const remark =
    value === undefined
      ? 'It has no value in this run.'
      : count === 0
        ? 'This run does not reach it.'
        : count > 1
          ? `The first of ${count.toLocaleString('en-US')} values.`
          : '';
  return {
    place: placeOf(at.source, site, simulation.scenario),
    title,
    ...(value !== undefined && { type: typeLabel(value), value: preview(value, simulation, 600) }),
    doc: [doc ?? '', remark].filter(Boolean),
  };
}
