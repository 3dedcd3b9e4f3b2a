import { otherFieldOf, textIn } from '../airflow/documents';
import { offsetInLiteral, SPELLED_CHARACTER, typedOffset } from '../airflow/place';
import { inspectTask, type ClockAndSeed } from '../airflow/render';
import type { Simulation } from '../airflow/task/simulation';
import { environment } from '../jinja/environment';
import { evaluate } from '../jinja/evaluate';
import { renderToValue } from '../jinja/render';
import type { Scope } from '../jinja/runtime/scope';
import { parseTemplate, type Source } from '../jinja/template';
import { resetBudget } from '../python/budget';
import { attempt, NotSimulated, type Span } from '../python/errors';
import { literalEval } from '../python/literal';
import { eachPythonToken, insideOf, type Token } from '../python/text/tokens';
import type { Value } from '../python/value';
import type { FullScenario } from '../scenario/scenario';
import { scanTags } from './tags';
import { withDefaults } from '../jinja/options';

/** A position in the editor. */
export interface Caret {
  file: string | null;
  offset: number;
}

/** Whether a text is data or Python, in which only strings are templates. */
function holdsStrings(file: string | null, scenario: FullScenario): boolean {
  if (file === null) return scenario.templateJson !== null;
  return file.endsWith('.py') || otherFieldOf(file, scenario) !== undefined;
}

function stringAt(text: string, offset: number): Token | undefined {
  for (const token of eachPythonToken(text)) {
    if (token.start > offset) break;
    const { start, end } = insideOf(token);
    if (token.type === 'string' && start <= offset && offset <= end) return token;
  }
  return undefined;
}

/** Part of a template as it must be written at the caret. In data or Python, it needs a string or the place for one. */
export function spellAt(scenario: FullScenario, { file, offset }: Caret, text: string): string | undefined {
  if (!holdsStrings(file, scenario)) return text;
  const whole = textIn(file, scenario) ?? '';
  const { opening, isRaw } = stringAt(whole, offset) ?? {};
  if (!opening) {
    const isAtValue = /(=|["']:)[ \t]*$|[(,[]\s*$/.test(whole.slice(Math.max(offset - 200, 0), offset));
    return isAtValue && /^[ \t]*([,)\]}\r\n]|$)/.test(whole.slice(offset)) ? JSON.stringify(text) : undefined;
  }
  const braced = /f/i.test(opening) ? text.replace(/[{}]/g, '$&$&') : text;
  const escaped = braced.replace(/^\w*'$/.test(opening) ? /['\\]/g : /["\\]/g, '\\$&');
  return isRaw && escaped !== braced ? undefined : escaped;
}

/** The template that a caret is in, and its text up to the caret. In data or Python, that is one of the strings. */
export function templateAt(
  scenario: FullScenario,
  { file, offset }: Caret,
): { source: Source; before: string } | undefined {
  const whole = textIn(file, scenario) ?? '';
  if (!holdsStrings(file, scenario))
    return { source: { name: file, text: whole }, before: whole.slice(0, offset).replaceAll('\r\n', '\n') };
  const token = stringAt(whole, offset);
  if (!token) return undefined;
  const { start, end, quotes } = insideOf(token);
  const spelled = whole.slice(start, end);
  const text = token.opening === quotes ? attempt(() => literalEval(quotes + spelled + quotes)) : undefined;
  if (typeof text !== 'string') return undefined;
  const length =
    spelled
      .slice(0, offset - start)
      .replaceAll('\r\n', '\n')
      .match(SPELLED_CHARACTER)?.length ?? 0;
  const at = (position: number) =>
    start + typedOffset(spelled, offsetInLiteral(spelled.replaceAll('\r\n', '\n'), position));
  const locate = file === null ? undefined : (span: Span) => ({ file, start: at(span.start), end: at(span.end) });
  return { source: { name: null, text, locate }, before: text.slice(0, length).replaceAll('\r\n', '\n') };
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

/** The names and values at one point of a template. */
export class TemplateScope {
  constructor(
    readonly scope: Scope,
    readonly simulation: Simulation,
  ) {}

  /** The value of an expression's text, or undefined if it has none. */
  evaluate(text: string): Value | undefined {
    const { variable_start_string: start, variable_end_string: end } = environment().options;
    return attempt(() => {
      const [tag] = parseTemplate({ name: null, text: `${start} ${text} ${end}` }).root.statements;
      return tag.typename === 'Output' ? evaluate(tag.children[0], this.scope) : undefined;
    });
  }
}

/** The scope at the end of `before`. It renders a stand-in, so the template may be half typed or failing. */
export function scopeAfter(before: string, simulation: Simulation): TemplateScope | undefined {
  if (!simulation.installation.jinja) return undefined;
  const { block_start_string: start, block_end_string: end } = environment().options;
  const tags = (statements: string[]) => statements.map((statement) => `${start} ${statement} ${end}`).join('');
  for (const { opening, closing } of [bindingsOf(before, simulation.scenario), { opening: [], closing: [] }]) {
    let scope: Scope | undefined;
    environment().observer = {
      writing(_value, _node, current) {
        if (current.template.source.name !== null) return;
        scope = current;
        throw new NotSimulated('the rest of the stand-in');
      },
    };
    const standIn = { name: null, text: `${tags(opening)}.${tags(closing)} ` };
    attempt(() => renderToValue(parseTemplate(standIn), simulation.context));
    environment().observer = undefined;
    resetBudget();
    if (scope) return new TemplateScope(scope, simulation);
  }
  return undefined;
}

/** Looks at the scope at the end of `before` in the scenario's task, without rendering that. */
export function withScopeAfter<T>(
  before: string,
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  use: (scope: TemplateScope) => T,
): T | undefined {
  return inspectTask({ ...scenario, templateJson: null }, clockAndSeed, (simulation) => {
    const scope = scopeAfter(before, simulation);
    return scope && use(scope);
  });
}
