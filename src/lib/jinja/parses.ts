import { runtime } from '../python/runtime';
import { environment } from './environment';
import type { JinjaOptions } from './options';
import type { Analysed } from './syntax/analysis';
import type { Source } from './template';

/** What a template's text comes to. Nothing that a render does to it shows in the next. */
export interface Parse extends Analysed {
  /** The text that spans count in, where a CRLF is one character. */
  normalized: string;
}

interface Entry {
  source: Source;
  options: JinjaOptions;
  /** Stands for the version of Airflow. */
  classes: object;
  parse: Parse;
}

const MAX_ENTRIES = 100;
const MAX_CHARACTERS = 2_000_000;

function hasAllFilters({ filtersUsed }: Parse): boolean {
  const { filters, tests } = environment();
  return filtersUsed.every(({ typename, name }) => (typename === 'Is' ? tests : filters).has(name));
}

/** The templates that one job parsed last, for the runs, tasks and hints that come to them again. */
export class RecentParses {
  readonly #entries: Entry[] = [];
  #characters = 0;

  find({ name, text }: Source): Parse | undefined {
    const { options } = environment();
    const parse = this.#entries.findLast(
      (entry) =>
        entry.source.text === text &&
        entry.source.name === name &&
        entry.options === options &&
        entry.classes === runtime.classes,
    )?.parse;
    // Without one of its filters, it may fail before it renders.
    return parse && hasAllFilters(parse) ? parse : undefined;
  }

  add({ name, text }: Source, parse: Parse): void {
    const entries = this.#entries;
    while (entries.length >= MAX_ENTRIES || this.#characters > MAX_CHARACTERS)
      this.#characters -= entries.shift()!.source.text.length;
    entries.push({ source: { name, text }, options: environment().options, classes: runtime.classes, parse });
    this.#characters += text.length;
  }
}
