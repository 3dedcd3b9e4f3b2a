import type { Observer } from '../jinja/observer';
import type { Output } from '../jinja/runtime/output';
import { Undefined } from '../jinja/runtime/undefined';
import type { Expression } from '../jinja/syntax/nodes';
import type { Source, Template } from '../jinja/template';
import { Dict } from '../python/builtins/dict';
import { str } from '../python/repr';
import type { Value } from '../python/value';
import { keyOf, type Site } from './tree';
import { attempt } from '../python/errors';

export interface Evaluation {
  /** The first value, or the first that was defined. */
  value: Value;
  count: number;
  /** The first text that it printed with `{{` in it. */
  printedBraces?: string;
}

/** One string of the field: what it wrote, and what came of that. */
export interface Rendering {
  source: Source;
  written: Value[];
  result?: Value;
}

/** Those of one text. A second parse of it has other nodes, which are matched by their keys. */
interface Evaluations {
  byNode: Map<Expression, Evaluation>;
  byKey?: Map<string, Evaluation>;
}

/** What each expression of a render gave. */
export class Trace implements Observer {
  readonly renderings: Rendering[] = [];
  readonly #byNode = new Map<Expression, Evaluation>();
  readonly #bySource = new Map<Source | string, Evaluations>();
  #output?: Output;

  started(output: Output, { source }: Template) {
    this.#output = output;
    this.renderings.push({ source, written: [] });
  }

  evaluated(node: Expression, value: Value, source: Source) {
    const known = this.#byNode.get(node);
    if (known) {
      known.count++;
      if (known.value instanceof Undefined) known.value = value;
      return;
    }
    const evaluation = { value, count: 1 };
    this.#byNode.set(node, evaluation);
    const evaluations = this.#evaluationsIn(source);
    evaluations.byNode.set(node, evaluation);
    evaluations.byKey = undefined;
  }

  writing: Observer['writing'] = (value, node, _scope, output) => {
    const evaluation = node.typename === 'Output' ? this.#byNode.get(node.children[0]) : undefined;
    // A list or dict is only looked at once, since its text is made again for that.
    const isWorthReading =
      typeof value === 'string' || (evaluation?.count === 1 && (Array.isArray(value) || value instanceof Dict));
    const text = isWorthReading ? attempt(() => str(value)) : undefined;
    if (evaluation && text?.includes('{{')) evaluation.printedBraces ??= text;
    if (output === this.#output) this.renderings.at(-1)!.written.push(value);
  };

  finished(result: Value) {
    this.renderings.at(-1)!.result = result;
  }

  of({ node, tree }: Pick<Site, 'node' | 'tree'>): Evaluation | undefined {
    const known = this.#byNode.get(node);
    if (known) return known;
    const evaluations = this.#evaluationsIn(tree.source);
    evaluations.byKey ??= new Map(Array.from(evaluations.byNode, ([each, evaluation]) => [keyOf(each), evaluation]));
    return evaluations.byKey.get(keyOf(node));
  }

  /** Sources with one text share theirs. Comparing long texts is slow, so each source does it once. */
  #evaluationsIn(source: Source): Evaluations {
    const evaluations = this.#bySource.get(source) ?? this.#bySource.get(source.text) ?? { byNode: new Map() };
    if (!this.#bySource.has(source)) this.#bySource.set(source, evaluations).set(source.text, evaluations);
    return evaluations;
  }
}
