import { environment } from '../../jinja/environment';
import { className } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { repr, str } from '../../python/repr';
import { asString } from '../../python/value';
import { startsAsSql } from '../languages';
import { scanTags } from '../tags';
import { isPrinted, pathOf, type Site } from '../tree';
import { mistake, note, pipeable, replace, within, type Finding } from './finding';
import type { Investigation } from './investigation';
import { attempt } from '../../python/errors';
import { shorten } from '../wording';

export function* nativeTypes({ scenario, trace, trees }: Investigation): Generator<Finding> {
  for (const { source, written, result } of scenario.native ? trace.renderings : []) {
    const isScalar = /^(bigint|number|boolean)$/.test(typeof result) || result === null || result instanceof Tuple;
    const tree = trees.find((other) => other.source.text === source.text);
    if (!isScalar || !tree || written.length === 0 || (written.length === 1 && asString(written[0]) === undefined))
      continue;
    const text = written.map(str).join('').trim();
    const isAltered = text !== repr(result!);
    const isDate = tree.sites.some((site) => isPrinted(site) && /nodash|strftime|format/.test(site.text));
    // Text that spells a number is the usual way to get one.
    if (!isAltered && !isDate && (tree.sites.length === 0 || written.length > 1 || /\|\s*tojson/.test(tree.text)))
      continue;
    const message = `Native rendering reads the text \`${shorten(text, 40)}\` as a Python literal, so it becomes the ${className(result!)} \`${shorten(repr(result!), 40)}\`. Quotes around the template keep it a string; \`| string\` does not.`;
    const whole = within({ tree }, 0, tree.text.length);
    yield (isAltered || isDate ? mistake : note)(
      'native-type',
      whole,
      message,
      replace(whole, `'${tree.text.trim()}'`, 'Put it in quotes'),
    );
  }
}

const isFromMocks = ({ text }: Site) =>
  /^(params|dag_run\.conf|var\.json|conn\.|(ti|task_instance)\.xcom_pull)/.test(text);
const printedSites = (investigation: Investigation) =>
  investigation
    .sitesOf('Symbol', 'Attribute', 'LookupVal', 'FunCall', 'Filter', 'InlineIf', 'Or', 'Concat')
    .filter((site) => isPrinted(site) && investigation.wasReached(site));
const startOfTag = ({ statement, start }: Site) => ('start' in statement ? statement.start : start);

const BEFORE_COLUMNS = /\b(select|distinct|by)\s+$/i;

export function* pythonText(investigation: Investigation): Generator<Finding> {
  const { scenario, simulation } = investigation;
  for (const site of scenario.native ? [] : printedSites(investigation)) {
    const value = investigation.valueOf(site.node)!;
    if (
      !(Array.isArray(value) || value instanceof Dict) ||
      /^(Filter|InlineIf|Or)$/.test(site.node.typename) ||
      !isFromMocks(site)
    )
      continue;
    const cause = `\`${shorten(site.text, 50)}\` is a ${className(value)}, and is printed as Python text`;
    const [{ tree, statement }, before] = [
      site,
      site.tree.text.slice(Math.max(startOfTag(site) - 80, 0), startOfTag(site)),
    ];
    const asJson = replace(site, `${site.text} | tojson`, 'Add | tojson');
    const isWhole = 'start' in statement && statement.start === 0 && statement.end === tree.text.length;
    if (/"\s*:\s*$|(--data|-d|json)[ =]+'?$/.test(before) && /'|True|False|None/.test(attempt(() => repr(value)) ?? ''))
      yield mistake('python-text', site, `${cause}, whose quotes, \`True\` and \`None\` are not JSON.`, asJson);
    else if (isWhole && simulation.profile.hasNative)
      yield note(
        'python-text',
        site,
        `${cause}: the task gets a string. With \`render_template_as_native_obj=True\` on the DAG, it gets the ${className(value)} itself.`,
        { label: 'Render natively', changes: { native: true } },
      );
    else if (Array.isArray(value) && BEFORE_COLUMNS.test(before))
      yield note(
        'python-text',
        site,
        `${cause}, whose brackets and quotes are not SQL.`,
        replace(site, `${site.text} | join(', ')`, 'Join with commas'),
      );
    // Nothing here says whether JSON or one of the values is meant, so there is no fix.
    else
      yield note('python-text', site, `${cause}. \`[…]\` picks one of its values, and \`| tojson\` writes it as JSON.`);
  }
}

/** Whether the shell would split and expand what is printed here. */
function isBareWord(site: Site): boolean {
  const { text } = site.tree;
  let [shell, position] = ['', 0];
  for (const tag of scanTags(text.slice(0, startOfTag(site)), environment().options))
    [shell, position] = [`${shell}${text.slice(position, tag.start)}x`, tag.end];
  shell = (shell + text.slice(position, startOfTag(site))).replace(
    /\\.|'[^']*'|"(?:[^"\\]|\\.)*"|(?<=^|\s)#.*\n/gs,
    'x',
  );
  return !/['"]|<<|(^|\s)#/.test(shell) && /[\w/]\S*[ \t]|\w=$/.test(shell.slice(shell.lastIndexOf('\n') + 1));
}

export function* unquotedConf(investigation: Investigation): Generator<Finding> {
  const { scenario, simulation } = investigation;
  const command = investigation.writtenIn('bash_command');
  const isCommand = ({ tree: { source } }: Site) =>
    typeof command === 'string' && (source.name !== null || source.text === command);
  if (scenario.native) return;
  for (const site of printedSites(investigation)
    .filter(({ text }) => /\b(dag_run|params)\b/.test(text))
    .slice(0, 200)) {
    const value = asString(investigation.valueOf(site.node)!);
    const isConf =
      /^\(?dag_run\.conf\b|[~(] ?dag_run\.conf\b/.test(site.text) ||
      (simulation.confOverridesParams &&
        /^params\./.test(pathOf(site.node)) &&
        simulation.inputs.conf.contains(pathOf(site.node).split('.')[1]));
    const isShell = !startsAsSql(site.tree.text) && !site.tree.source.name?.endsWith('.sql');
    if (
      value === undefined ||
      !isConf ||
      !isShell ||
      !isCommand(site) ||
      /\|\s*urlencode/.test(site.text) ||
      !isBareWord(site) ||
      !('start' in site.statement)
    )
      continue;
    const message = `\`${shorten(site.text, 50)}\` goes into the command unquoted, so the shell splits it at spaces, and whoever triggers the run can add commands of their own.`;
    // The span of `(a) or b` leaves out the first bracket.
    const text = site.tree.text
      .slice(site.statement.start, site.statement.end)
      .replace(/^\{\{[-+]?\s*|\s*-?\}\}$/g, '');
    const quoted = `'{{ ${pipeable({ ...site, text })} | replace("'", "'\\\\''") }}'`;
    yield (/[^\w@%+=:,./-]/.test(value) ? mistake : note)(
      'unquoted-conf',
      site,
      message,
      replace(within(site, site.statement.start, site.statement.end), quoted, 'Quote it'),
    );
  }
}
