import { typeName } from '../../python/attributes';
import { allocateItems, allocateText, checkTextSize } from '../../python/budget';
import { typeError } from '../../python/errors';
import { literalEval } from '../../python/literal';
import { str } from '../../python/repr';
import { joinText } from '../../python/text/code-points';
import { asString, type Value } from '../../python/value';
import { environment } from '../environment';
import { escape, Markup } from './markup';

/** Collects what a template, macro or block writes. */
export interface Output {
  /** Writes the value of a `{{ }}`. */
  print(value: Value, autoescape: boolean): void;
  /** Writes template text, or what a block has already rendered. */
  write(value: Value): void;
  result(): Value;
}

class TextOutput implements Output {
  #text = '';
  #length = 0;
  #count = 0;

  print(value: Value, autoescape: boolean) {
    this.#append(autoescape ? escape(value).text : str(value));
  }

  write(value: Value) {
    const text = typeof value === 'string' ? value : asString(value);
    if (text === undefined)
      throw typeError(`sequence item ${this.#count}: expected str instance, ${typeName(value)} found`);
    this.#append(text);
  }

  #append(text: string): void {
    checkTextSize((this.#length += text.length));
    this.#text += text;
    this.#count++;
  }

  result() {
    allocateText(this.#text.length);
    return this.#text;
  }
}

/** A lone value stays what it is. Anything else is joined as text and read as a Python literal, if it is one. */
class NativeOutput implements Output {
  readonly #values: Value[] = [];

  print(value: Value) {
    this.write(value);
  }

  write(value: Value) {
    allocateItems(1);
    // Jinja prints each value as the next is made, so a list that changes later shows as it was.
    if (this.#values.length > 1) value = str(value);
    if (this.#values.push(value) === 2) this.#values.splice(0, 2, ...this.#values.map(str));
  }

  result() {
    if (this.#values.length === 0) return null;
    const raw = this.#values.length === 1 ? this.#values[0] : joinText(this.#values as string[]);
    const text = asString(raw);
    const literal = text === undefined ? undefined : literalEval(text);
    return literal === undefined ? raw : literal;
  }
}

export const createOutput = (): Output => (environment().native ? new NativeOutput() : new TextOutput());

/** What a macro or block renders, as a value. */
export function capture(render: (output: Output) => unknown, autoescape = environment().autoescape): Value {
  const output = createOutput();
  render(output);
  return autoescape ? new Markup(str(output.result())) : output.result();
}
