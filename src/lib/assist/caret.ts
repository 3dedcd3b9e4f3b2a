import { SPELLED_CHARACTER } from '../airflow/place';
import { renderScenario, type Chance } from '../airflow/render';
import type { Simulation } from '../airflow/simulation';
import { environment } from '../jinja/environment';
import { evaluate } from '../jinja/evaluate';
import type { Scope } from '../jinja/runtime/scope';
import { parseTemplate, type Source } from '../jinja/template';
import { resetBudget } from '../python/budget';
import { attempt, NotSimulated } from '../python/errors';
import { literalEval } from '../python/literal';
import type { Value } from '../python/value';
import { own, type FullScenario } from '../scenario/scenario';
import { scanTags } from './tags';
import { withDefaults } from '../jinja/options';

/** A position in the editor. */
export interface Caret {
  file: string | null;
  offset: number;
}

/** The template that a caret is in, and its text up to the caret. In a list or dict, that is one of the strings. */
export function templateAt(
  scenario: FullScenario,
  { file, offset }: Caret,
): { source: Source; before: string } | undefined {
  const { files, template, templateJson } = scenario;
  if (file !== null || templateJson === null) {
    const text = file === null ? String(template) : (own(files, file) ?? '');
    return { source: { name: file, text }, before: text.slice(0, offset).replaceAll('\r\n', '\n') };
  }
  for (const { 1: quote, 2: spelled, index } of templateJson.matchAll(/(["'])((?:\\.|(?!\1)[^\\\n])*)\1?/g)) {
    if (offset <= index || offset > index + 1 + spelled.length) continue;
    const text = attempt(() => literalEval(quote + spelled + quote));
    const length = spelled.slice(0, offset - index - 1).match(SPELLED_CHARACTER)?.length ?? 0;
    return typeof text === 'string'
      ? { source: { name: null, text }, before: text.slice(0, length).replaceAll('\r\n', '\n') }
      : undefined;
  }
  return undefined;
}

/** The statements that give names their values at the end of a text, without whatever could fail or be skipped. */
function bindingsOf(before: string, scenario: FullScenario): { opening: string[]; closing: string[] } {
  const opening: string[] = [];
  const open: { word: string; at: number; header: string }[] = [];
  for (const { kind, body, isClosed } of scanTags(before, withDefaults(scenario.jinjaOptions))) {
    if (kind !== 'block' || !isClosed) continue;
    const statement = body.replace(/^[-+]|[-+]$/g, '').trim();
    const word = /^\w*/.exec(statement)![0];
    if (/^(import|from|do)$/.test(word) || /^set\b[^|]*=/.test(statement)) opening.push(statement);
    else if (/^(for|with|macro|set)$/.test(word)) {
      open.push({ word, at: opening.length, header: statement });
      if (word === 'for' || word === 'with') opening.push(statement);
      // A macro's parameters have no values until it is called.
      const parameters = word === 'macro' ? Array.from(statement.matchAll(/[(,]\s*(\w+)/g), ([, name]) => name) : [];
      opening.push(...parameters.map((name) => `set ${name} = ${name}`));
    } else if (word === `end${open.at(-1)?.word}`) {
      const { word: closed, at, header } = open.pop()!;
      opening.splice(at, Infinity, ...(closed === 'macro' || closed === 'set' ? [header, word] : []));
    }
  }
  return {
    opening,
    closing: open.flatMap(({ word }) => (word === 'for' || word === 'with' ? `end${word}` : [])).reverse(),
  };
}

/** The names and values at one point of a template. It is good until the next render. */
export class Vantage {
  constructor(
    readonly scope: Scope,
    readonly simulation: Simulation,
  ) {}

  /** The value of an expression's text, or undefined if it has none. */
  evaluate(text: string): Value | undefined {
    const { variable_start_string: start, variable_end_string: end } = environment.options;
    return attempt(() => {
      const [tag] = parseTemplate({ name: null, text: `${start} ${text} ${end}` }).root.statements;
      return tag.typename === 'Output' ? evaluate(tag.children[0], this.scope) : undefined;
    });
  }
}

/** The vantage at the end of `before`. It renders a stand-in, so the template may be half typed or failing. */
export function vantageAfter(before: string, scenario: FullScenario, chance: Chance): Vantage | undefined {
  const options = withDefaults(scenario.jinjaOptions);
  const block = (statement: string) => `${options.block_start_string} ${statement} ${options.block_end_string}`;
  for (const { opening, closing } of [bindingsOf(before, scenario), { opening: [], closing: [] }]) {
    let scope: Scope | undefined;
    const template = `${opening.map(block).join('')}.${closing.map(block).join('')} `;
    const { simulation } = renderScenario({ ...scenario, template, templateJson: null }, chance, {
      writing(_value, _node, current) {
        if (current.template.source.name !== null) return;
        scope = current;
        throw new NotSimulated('the rest of the stand-in');
      },
    });
    if (!scope || !simulation) continue;
    resetBudget();
    environment.observer = undefined;
    return new Vantage(scope, simulation);
  }
  return undefined;
}
