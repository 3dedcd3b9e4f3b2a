import { hasDagFile, type FullScenario } from '../../scenario/scenario';
import { contextName } from '../../airflow/task/context';
import { environment } from '../../jinja/environment';
import { repr } from '../../python/repr';
import { scanTags, TAG_NAMES, type Tag } from '../tags';
import { accessOf, isPrinted, stringOf, Tree } from '../tree';
import { blankStrings } from '../typed-code';
import { mistake, pipeable, replace, substitute, within, type Finding } from './finding';
import type { Investigation } from './investigation';
import { shorten } from '../wording';

const PRINT = /\{\{-?\s*([^{}]*?)\s*-?\}\}/g;

const hasUsualDelimiters = ({ options } = environment()) =>
  options.variable_start_string + options.block_start_string + options.comment_start_string === '{{{%{#';
const rootSite = (expression: string) => new Tree({ name: null, text: `{{ ${expression} }}` }).sites[0];

/** Whether a text is an expression that starts from one of Airflow's names, or from one of `others`. */
function isMeantForAirflow(expression: string, others: string[] = []): boolean {
  const root = /^\w+/.exec(expression)?.[0] ?? '';
  return (others.includes(root) || !!contextName(root)) && !!rootSite(expression);
}

/** `a/{{ ds }}` as `'a/' ~ ds`. */
export function asOneExpression(text: string): string | undefined {
  const parts = text
    .split(PRINT)
    .map((part, index) => (index % 2 ? rootSite(part) && pipeable(rootSite(part)) : part && repr(part)));
  return parts.length > 1 && !parts.includes(undefined!) ? parts.filter(Boolean).join(' ~ ') : undefined;
}

const GO_ACTION = /^\{\{-?\s*(?:(?:\w+\s+)*\(?[.$][\w.$]*|end\b|else\b|\w+\s+")[^]*?\}\}/;

function foreignAt(tree: Tree, kind: Tag['kind'], start: number): Finding | undefined {
  const [opening, rest] = [within({ tree }, start, start + 2), tree.text.slice(start, start + 300)];
  const escaped = replace(opening, `{{ '${rest.slice(0, 2)}' }}`, 'Escape it');
  if (kind === 'comment' && tree.text[start - 1] === '$' && /^\{#[\w@*]*(\[.*?\])?\}/.test(rest)) {
    const message =
      "Jinja reads the `{#` of bash's `${#…}` as the start of a comment, which runs to the next `#}` or fails without one.";
    return mistake('bash-length', opening, message, escaped);
  }
  if (
    kind === 'block' &&
    !tree.isParsed &&
    !TAG_NAMES.includes(/^\{%[-+]?\s*(\w*)/.exec(rest)![1]) &&
    !/^\{%[-+]?\s+\w+[^'"]*%\}|^\{%[-+]?\s*\w*$/.test(rest)
  )
    return mistake(
      'percent-brace',
      opening,
      'Jinja reads every `{%` as the start of a tag, even inside a SQL pattern or a quoted string.',
      escaped,
    );
  const action = kind === 'variable' && GO_ACTION.exec(rest)?.[0];
  // `{{ json .Names }}` is good Jinja too, but for a name that nothing defines.
  const helper = action && /^\{\{-?\s*(\w+)\s+\.[A-Z]/.exec(action)?.[1];
  const closesAction =
    !tree.isParsed &&
    /^\{\{-?\s*end\s*-?\}\}/.test(rest) &&
    !tree.bound.has('end') &&
    /\{\{-?\s*(range|if|with)\s/.test(tree.text.slice(Math.max(start - 1000, 0), start));
  if (
    !action ||
    (!closesAction &&
      (helper ? tree.bound.has(helper) || isMeantForAirflow(helper) : new Tree({ name: null, text: action }).isParsed))
  )
    return undefined;
  const at = within(opening, start, start + action.length);
  const message =
    'This looks like a Go template, for Docker or kubectl, but Jinja reads it first. A `raw` block hands it on untouched.';
  return mistake('go-template', at, message, replace(at, `{% raw %}${action}{% endraw %}`, 'Wrap it in raw'));
}

/** Other languages' braces that Jinja takes for its own. */
export function foreignSyntax({ trees }: Investigation): Finding[] {
  const found: Finding[] = [];
  for (const tree of hasUsualDelimiters() ? trees : []) {
    scanTags(tree.text, environment().options, (kind, start) => {
      const finding = foreignAt(tree, kind, start);
      return !!finding && found.push(finding) > 0;
    });
  }
  return found;
}

export function* nestedBraces(investigation: Investigation): Generator<Finding> {
  if (!hasUsualDelimiters()) return;
  for (const tree of investigation.trees.filter(({ isParsed }) => !isParsed || investigation.hasFailed)) {
    for (const { kind, body, bodyStart } of scanTags(
      tree.text,
      environment().options,
      (kind, start) => !!foreignAt(tree, kind, start),
    )) {
      if (kind === 'comment') continue;
      for (const { 0: whole, index } of blankStrings(body).blanked.matchAll(PRINT)) {
        const inner = rootSite(body.slice(index + 2, index + whole.length - 2).trim());
        const followsDot = body[index - 1] === '.';
        const at = within({ tree }, bodyStart + index - Number(followsDot), bodyStart + index + whole.length);
        if (inner)
          yield mistake(
            'nested-braces',
            at,
            'Braces do not nest. Inside a tag, a name or expression stands by itself.',
            replace(at, followsDot ? `[${inner.text}]` : pipeable(inner), 'Remove the inner braces'),
          );
      }
    }
  }
  for (const site of investigation.sitesOf('Literal')) {
    const [text, user] = [stringOf(site.node) ?? '', site.parent?.node];
    const inner = Array.from(text.matchAll(PRINT), ([, expression]) => expression);
    // Printing such a string is how braces are escaped, and searching for one is how they are filled in.
    const name =
      user?.typename === 'Filter' ? user.name : user?.typename === 'FunCall' ? accessOf(user.name)?.name : '';
    const isMeant = isPrinted(site) || name === 'replace' || user?.typename === 'Compare';
    if (
      isMeant ||
      inner.length === 0 ||
      !inner.every((expression) => isMeantForAirflow(expression, investigation.boundNames))
    )
      continue;
    const message = `Inside a tag, \`${shorten(site.text, 50)}\` is only text, and its braces are never rendered.`;
    yield mistake('nested-braces', site, message, substitute(site, asOneExpression(text)!));
  }
}

/** Alone in braces, these are as likely to be some other program's placeholders. */
const COMMON_WORDS =
  /^(conf|conn|dag|task|ti|var|params|macros|tables|inlets|outlets|end_date|latest_date|test_mode)$/i;

export function* singleBraces({ trees }: Investigation): Generator<Finding> {
  for (const tree of hasUsualDelimiters() ? trees.filter(({ isParsed }) => isParsed) : []) {
    let position = 0;
    for (const tag of [...scanTags(tree.text, environment().options), { start: tree.text.length, end: 0 }]) {
      for (const { 0: whole, 1: inner, index } of tree.text
        .slice(position, tag.start)
        .matchAll(/(?<![$%])\{ *([a-z][^{}\n]{0,200}?) *\}/g)) {
        const at = within({ tree }, position + index, position + index + whole.length);
        const wasHalved = tree.source.locate?.(at).halvesBraces;
        const isTemplate = wasHalved
          ? isMeantForAirflow(inner, [...environment().globals.keys()])
          : !COMMON_WORDS.test(inner) && isMeantForAirflow(inner);
        if (!isTemplate) continue;
        const message = wasHalved
          ? `Python has eaten a pair of braces, so Airflow gets \`${shorten(whole, 50)}\` and does not render it. In an f-string or before \`.format()\`, write \`{{{{ … }}}}\`.`
          : 'Single braces are not rendered. A Python f-string or `.format()` halves braces, so there they must be written `{{{{ … }}}}`.';
        yield mistake('single-braces', at, message, replace(at, `{{ ${inner} }}`, 'Double the braces'));
      }
      position = tag.end;
    }
  }
}

function mayBringBraces(scenario: FullScenario): boolean {
  const { params, conf, variables, xcoms, connections, python } = scenario;
  if (python || hasDagFile(scenario)) return true;
  const data = [
    params,
    conf,
    ...Object.values(variables),
    ...xcoms.map(({ value }) => value),
    JSON.stringify(connections),
  ];
  return data.some((text) => text.includes('{{'));
}

export function* bracesInValues(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.sitesOf('Symbol', 'Attribute', 'LookupVal', 'FunCall', 'Filter', 'Concat')) {
    const text = isPrinted(site) && investigation.trace.of(site)?.printedBraces;
    if (!text || !mayBringBraces(investigation.scenario)) continue;
    const left = new Map(Array.from(text.matchAll(PRINT), ([whole, inner]) => [whole, inner]));
    if (
      left.size === 0 ||
      left.size > 20 ||
      site.text.includes('{{') ||
      ![...left.values()].every((inner) => isMeantForAirflow(inner))
    )
      continue;
    const filled = Array.from(left, ([whole, inner]) => ` | replace(${repr(whole)}, ${inner})`).join('');
    const message = `The value of \`${shorten(site.text, 50)}\` holds \`${[...left.keys()][0]}\`, which stays as it is: Airflow renders once, and never what a value brings in.`;
    yield mistake(
      'braces-in-value',
      site,
      message,
      (!investigation.scenario.native || typeof investigation.valueOf(site.node) === 'string') &&
        replace(site, pipeable(site) + filled, 'Fill it in with replace'),
    );
  }
}
