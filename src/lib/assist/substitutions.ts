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
  /** Absent where Python built the template in a way that cannot be traced. */
  place?: Place;
}

interface Piece {
  value: Value;
  tag?: { source: Source; span: Span };
}

/** More than this would slow typing, and nobody reads that far. */
const MAX_PIECES = 1000;

/** A text of a field as it is shown. In a `repr`, strings are escaped. */
export interface ShownText {
  text: string;
  isRepr: boolean;
}

interface RenderedString {
  field?: string;
  pieces: Piece[];
  result?: Value;
}

/** Where a string's result stands in a text, from some position on. */
function spanOf(result: Value, { text, isRepr }: ShownText, position: number): Span | undefined {
  const whole = restoreSurrogates(isRepr ? repr(result) : str(result));
  const holdsOthers = isRepr && Number.isNaN(Number(text));
  const start = holdsOthers || text === whole ? text.indexOf(whole, position) : -1;
  return start < 0 ? undefined : { start, end: start + whole.length };
}

/** Notes what each string of each field writes, and then finds those pieces in the output. */
export class SubstitutionRecorder implements Observer {
  readonly #strings: RenderedString[] = [];
  #field?: string;
  #output?: Output;
  #count = 0;

  startedField(name: string) {
    this.#field = name;
  }

  started(output: Output) {
    this.#output = output;
    this.#strings.push({ field: this.#field, pieces: [] });
  }

  writing: Observer['writing'] = (value, node, scope, output) => {
    if (output !== this.#output || this.#count++ >= MAX_PIECES) return;
    const tag = node.typename === 'Output' ? { source: scope.template.source, span: node } : undefined;
    this.#strings.at(-1)!.pieces.push({ value, tag });
  };

  finished(result: Value) {
    this.#strings.at(-1)!.result = result;
  }

  /** The substitutions of each text. The texts must be in the order that the field's strings were rendered in. */
  findIn(field: string, texts: ShownText[], scenario: FullScenario): Substitution[][] {
    const found = texts.map((): Substitution[] => []);
    const strings = this.#strings.filter((string) => string.field === field && string.pieces.length > 0);
    let last = { index: 0, end: 0 };
    function find({ pieces, result = null }: RenderedString): void {
      for (let { index } = last; index < texts.length; index++) {
        const whole = spanOf(result, texts[index], index === last.index ? last.end : 0);
        if (!whole) continue;
        last = { index, end: whole.end };
        const { text, isRepr } = texts[index];
        for (const [{ source, span }, start, end] of locate(pieces, text.slice(whole.start, whole.end), isRepr)) {
          const place = placeOf(source, span, scenario);
          if (end > start) found[index].push({ start: whole.start + start, end: whole.start + end, place });
        }
        return;
      }
    }
    // Native rendering can hand on a value that has no text.
    attempt(() => strings.forEach(find));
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
