import { isMap, isScalar, parseDocument, visit } from 'yaml';
import { lineAt } from '../../jinja/syntax/tokens';
import { Dict } from '../../python/builtins/dict';
import { attempt, Failure, LimitExceeded } from '../../python/errors';
import { readJson } from '../../python/modules/json-reader';
import { loadYaml } from '../../python/modules/yaml/load';
import { readPlainScalar } from '../../python/modules/yaml/scalars';
import { str } from '../../python/repr';
import type { Value } from '../../python/value';
import { ImportError, type Entry } from './entries';

// JSON is YAML too, so one parser finds the lines of both. It runs only when it is needed.
const parse = (text: string) => parseDocument(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });

/** Where each name stands in the text, and its value as written if that is a scalar. */
function locate(text: string): Map<unknown, { offset: number; written?: string }> {
  const { contents } = parse(text);
  const pairs = isMap(contents) ? contents.items : [];
  return new Map(
    pairs.map(({ key, value }) => [
      isScalar(key) ? key.value : key,
      { offset: key.range[0], written: isScalar(value) ? value.source : undefined },
    ]),
  );
}

function entriesOf(content: Value, text: string): Entry[] {
  if (!(content instanceof Dict))
    throw new ImportError(
      `Expected names with their values, as Airflow's export commands write them${Array.isArray(content) ? ', but this is a list' : ''}.`,
      lineAt(text, Math.max(text.search(/^[ \t]*[^\s#]/m), 0)),
    );
  let places: ReturnType<typeof locate> | undefined;
  const placeOf = (name: string) => (places ??= locate(text)).get(name);
  return Array.from(content.entries(), ([key, value]) => {
    const name = str(key);
    return { name, value, line: () => lineAt(text, placeOf(name)?.offset ?? 0), written: () => placeOf(name)?.written };
  });
}

export function readJsonFile(text: string): Entry[] {
  try {
    return entriesOf(readJson(text), text);
  } catch (error) {
    if (!(error instanceof Failure) || error instanceof LimitExceeded) throw error;
    const [, problem, line, column] = /^(.*?)(?: at| starting at)?: line (\d+) column (\d+)/.exec(error.message) ?? [];
    if (!line) throw new ImportError(`${error.message}.`);
    const advice = /^Expecting (value|property)/.test(problem)
      ? ' JSON allows no comments, and no comma after the last item.'
      : '';
    throw new ImportError(`This is not valid JSON. ${problem} at column ${column}.${advice}`, Number(line));
  }
}

function yamlProblem(text: string, failure: Failure): ImportError {
  const document = parse(text);
  const [error] = document.errors;
  if (error?.code === 'MULTIPLE_DOCS')
    return new ImportError('A second YAML document starts here.', lineAt(text, error.pos[0]));
  const oddSpace = text.search(/:\u00a0/);
  if (error && oddSpace >= 0)
    return new ImportError('A no-break space follows the colon. Type a plain one.', lineAt(text, oddSpace));
  if (error) return new ImportError(`This is not valid YAML. ${error.message}.`, lineAt(text, error.pos[0]));
  let offset: number | undefined;
  const anchors = new Set<string | undefined>();
  visit(document, {
    Alias: (_, { source, range }) => void (offset ??= anchors.has(source) ? undefined : range?.[0]),
    Value(_, node) {
      anchors.add(node.anchor);
      const isUnreadable =
        isScalar(node) && node.type === 'PLAIN' && attempt(() => readPlainScalar(String(node.value))) === undefined;
      if (node.tag || isUnreadable) offset ??= node.range?.[0];
    },
  });
  const what = failure.message.replace('yaml.safe_load of ', '');
  return new ImportError(
    `This YAML cannot be read (${what}). Try quotes around the value.`,
    offset === undefined ? undefined : lineAt(text, offset),
  );
}

export function readYamlFile(text: string): Entry[] {
  try {
    return entriesOf(loadYaml(text), text);
  } catch (error) {
    throw error instanceof Failure && !(error instanceof LimitExceeded) ? yamlProblem(text, error) : error;
  }
}
