import type { Observer } from '../jinja/observer';
import type { Output } from '../jinja/runtime/output';
import { Undefined } from '../jinja/runtime/undefined';
import type { Expression } from '../jinja/syntax/nodes';
import type { Source, Template } from '../jinja/template';
import type { Value } from '../python/value';
import { keyOf, type Site } from './tree';

export interface Evaluation {
  /** The first value, or the first that was defined. */
  value: Value;
  count: number;
}

/** One string of the field: what it wrote, and what came of that. */
export interface Rendering {
  source: Source;
  written: Value[];
  result?: Value;
}

/** What each expression of a render gave. */
export class Trace implements Observer {
  readonly renderings: Rendering[] = [];
  readonly #byNode = new Map<Expression, Evaluation>();
  readonly #bySource = new Map<string, Map<string, Evaluation>>();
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
    if (!this.#bySource.has(source.text)) this.#bySource.set(source.text, new Map());
    this.#bySource.get(source.text)!.set(keyOf(node), evaluation);
  }

  writing: Observer['writing'] = (value, _node, _scope, output) => {
    if (output === this.#output) this.renderings.at(-1)!.written.push(value);
  };

  finished(result: Value) {
    this.renderings.at(-1)!.result = result;
  }

  of({ node, tree }: Pick<Site, 'node' | 'tree'>): Evaluation | undefined {
    return this.#bySource.get(tree.source.text)?.get(keyOf(node));
  }
}
