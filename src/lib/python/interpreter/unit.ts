import type { Span } from '../errors';
import type { Value } from '../value';
import type { Frame, Scope } from './frame';
import type { Site } from './session';
import { Unreadable, type Node, type PythonSource } from './syntax/tree';

export type Expression = (frame: Frame) => Value;
export type Jump = 'break' | 'continue' | { returned: Value } | void;
/** Statements that hold others are generators, so that a `yield` can pause them. */
export type Running = Generator<Value, Jump>;
export type Block = (frame: Frame) => Running;
export type Statement = (frame: Frame) => Jump | Running;

/** A stretch of a string literal: what it stands for, and how it is written. */
export interface StringPiece extends Span {
  text: string;
  quotes: string;
  isRaw: boolean;
  isFormat: boolean;
}

/** The place in a file that is being compiled. Code compiles to closures, a function's body on its first call. */
export class Unit {
  constructor(
    readonly source: PythonSource,
    readonly text: string,
    readonly scope: Scope,
    /** The literals compiled so far, by which a template's text is traced to the file. */
    readonly strings: StringPiece[] = [],
  ) {}

  within(scope: Scope): Unit {
    return new Unit(this.source, this.text, scope, this.strings);
  }

  /** For a private name such as `__x` inside a class, the name that Python makes of it. */
  textOf(span: Span | Node): string {
    const text = this.text.slice(span.start, span.end);
    const isName = 'name' in span && (span.name === 'VariableName' || span.name === 'PropertyName');
    const { className } = this.scope;
    return isName && className && text.startsWith('__') && !text.endsWith('__') ? `_${className}${text}` : text;
  }

  siteOf({ start, end }: Span): Site {
    return { source: this.source, start, end };
  }

  /** Code that fails if it is reached. */
  refuse(what: string, { start, end }: Node): () => never {
    return () => {
      throw Object.assign(new Unreadable(what), { source: this.source, span: { start, end } });
    };
  }
}
