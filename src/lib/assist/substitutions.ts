import { placeOf, type Place } from '../airflow/place';
import type { Observer } from '../jinja/observer';
import type { Output } from '../jinja/runtime/output';
import type { Source } from '../jinja/template';
import { attempt, type Span } from '../python/errors';
import { repr, str } from '../python/repr';
import { restoreSurrogates } from '../python/text/code-points';
import type { Value } from '../python/value';
import type { FullScenario } from '../scenario/scenario';

/** A part of the output, and the `{{ }}` that wrote it. */
export interface Substitution extends Span {
  place: Place;
}

interface Piece {
  value: Value;
  tag?: { source: Source; span: Span };
}

/** More than this would slow typing, and nobody reads that far. */
const MAX_PIECES = 1000;

/** Notes what each string of the field writes, and then finds those pieces in the output. */
export class SubstitutionRecorder implements Observer {
  readonly #strings: { pieces: Piece[]; result?: Value }[] = [];
  #output?: Output;
  #count = 0;

  started(output: Output) {
    this.#output = output;
    this.#strings.push({ pieces: [] });
  }

  writing: Observer['writing'] = (value, node, scope, output) => {
    if (output !== this.#output || this.#count++ >= MAX_PIECES) return;
    const tag = node.typename === 'Output' ? { source: scope.template.source, span: node } : undefined;
    this.#strings.at(-1)!.pieces.push({ value, tag });
  };

  finished(result: Value) {
    this.#strings.at(-1)!.result = result;
  }

  /** `isRepr` says that the output is a `repr`, in which strings are escaped. */
  findIn(output: string, isRepr: boolean, scenario: FullScenario): Substitution[] {
    const found: Substitution[] = [];
    let position = 0;
    // Native rendering can hand on a value that has no text.
    attempt(() => {
      for (const { pieces, result = null } of this.#strings.filter(({ pieces }) => pieces.length > 0)) {
        const whole = isRepr ? restoreSurrogates(repr(result)) : output;
        const offset = output.indexOf(whole, position);
        if (offset < 0) break;
        position = offset + whole.length;
        for (const [{ source, span }, start, end] of locate(pieces, whole, isRepr)) {
          const place = placeOf(source, span, scenario);
          if (place && end > start) found.push({ start: offset + start, end: offset + end, place });
        }
      }
    });
    return found;
  }
}

function* locate(
  pieces: Piece[],
  whole: string,
  isRepr: boolean,
): Generator<[NonNullable<Piece['tag']>, number, number]> {
  if (pieces.length === 1 && pieces[0].tag) return yield [pieces[0].tag, 0, whole.length];
  let position = 0;
  for (const { value, tag } of pieces) {
    const raw = str(value);
    const spellings = isRepr ? [repr(raw).slice(1, -1), repr(`"${raw}`).slice(2, -1), raw] : [raw];
    const text = spellings.map(restoreSurrogates).find((spelling) => whole.includes(spelling, position));
    if (text === undefined) return;
    const start = whole.indexOf(text, position);
    position = start + text.length;
    if (tag) yield [tag, start, position];
  }
}
