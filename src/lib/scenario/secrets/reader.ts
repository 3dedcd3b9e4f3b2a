import type { JinjaOptions } from '../../jinja/options';
import { matchAt } from '../../python/text/pattern';
import { pythonTokens, type Token } from '../../python/text/tokens';
import { foundInCode } from './code';
import { aroundMasks, GAP, moved, weakened, type Clue, type Found, type Search } from './found';
import { tagsOf } from './tags';
import { secretsInValue } from './values';

/** About 40,000 lines. Longer code and JSON are searched as plain text, which takes less memory. */
const MAX_TOKENIZED_SIZE = 2_000_000;
/** Strings in templates in strings, and so on. Deeper ones are searched as plain text. */
const MAX_DEPTH = 8;
const CONSTANT = /^(true|false|null|none|nan|infinity|[\ue000\ue001]+)$/i;

/** The tokens of JSON or a Python literal, even a half-typed one. */
export function dataTokens(text: string, opening = /^\s*[[{]/): Token[] | undefined {
  if (text.length > MAX_TOKENIZED_SIZE || !opening.test(text)) return undefined;
  const tokens = pythonTokens(text);
  const isData = ({ type, text }: Token) =>
    type === 'name' ? CONSTANT.test(text) : type !== 'symbol' || /^[-+,:()[\]{}]$/.test(text);
  return tokens.every(isData) ? tokens : undefined;
}

/** Takes a search through the layers of a text, such as JSON in a template in a Python string, to its literals. */
export class Reader {
  constructor(
    private readonly search: Search,
    private readonly options: JinjaOptions,
  ) {}

  python(source: string): Found[] {
    return source.length > MAX_TOKENIZED_SIZE ? this.template(source) : this.#code(pythonTokens(source), 0, false);
  }

  /** JSON or a Python literal. Any other text is read as a template is. */
  data(text: string, clue?: Clue): Found[] {
    const tokens = dataTokens(text, /^\s*[[{"'\d-]/);
    return tokens && !text.trimStart().startsWith('{{') ? this.#code(tokens, 0, true, clue) : this.template(text, clue);
  }

  template(text: string, clue?: Clue, depth = 1): Found[] {
    const { masked, code } = tagsOf(text, this.options);
    const inTags = code.flatMap(({ start, end, after }) => {
      const inside = text.slice(start, end);
      const blockClue = this.search.clueIn(/^\s*set\s+(\w+)\s*$/.exec(inside)?.[1] ?? '');
      const block = blockClue ? secretsInValue(matchAt(/[^\ue001]*/y, masked, after) ?? '', after, blockClue) : [];
      if (!/["']|\d{4}/.test(inside)) return block;
      // Jinja's strings and expressions run over line ends.
      const tokens = pythonTokens(inside.replace(/[\r\n]/g, ' ')).filter(({ type }) => type !== 'comment');
      return [...block, ...moved(this.#code(tokens, depth, false, weakened(clue, 'possible')), start)];
    });
    return [...aroundMasks(this.#unmasked(masked, clue, depth), masked), ...inTags];
  }

  #unmasked(text: string, clue: Clue | undefined, depth: number): Found[] {
    const tokens = depth < MAX_DEPTH && !text.includes(GAP) && dataTokens(text);
    if (tokens) return this.#code(tokens, depth, true, clue);
    return [...(clue ? secretsInValue(text, 0, clue) : []), ...this.search.inText(text)];
  }

  #code(tokens: Token[], depth: number, isData: boolean, clue?: Clue): Found[] {
    const inString = (text: string, under?: Clue) => this.template(text, under, depth + 1);
    return foundInCode(tokens, { ...this.search, inString, isData, isOutermost: depth === 0 }, clue);
  }
}
