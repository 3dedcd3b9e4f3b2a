import type { Value } from '../python/value';
import type { Output } from './runtime/output';
import type { Scope } from './runtime/scope';
import type { Expression, Statement } from './syntax/nodes';
import type { Source, Template } from './template';

/** Watches a render, for whatever explains it afterwards. */
export interface Observer {
  startedField?(name: string): void;
  /** One string of the field starts to render into this output. */
  started?(output: Output, template: Template): void;
  evaluated?(node: Expression, value: Value, source: Source): void;
  /** Template text, or the value of a `{{ }}`, is about to be written. */
  writing?(
    value: Value,
    node: Extract<Statement, { typename: 'TemplateData' | 'Output' }>,
    scope: Scope,
    output: Output,
  ): void;
  finished?(result: Value): void;
}
