import * as v from 'valibot';
import { versionProblem } from '../airflow/versions/releases';
import {
  AIRFLOW_VERSIONS,
  defaultScenario,
  IMPORTABLE,
  RUN_TYPES,
  ScenarioError,
  TIME_UNITS,
  type Field,
  type FullScenario,
} from './scenario';

const isObject = (input: unknown): input is Record<string, unknown> =>
  typeof input === 'object' && input !== null && !Array.isArray(input);

/** valibot's own `record` passes over names such as `constructor`. */
const dictionary = (value: v.GenericSchema) =>
  v.pipe(
    v.custom<Record<string, unknown>>(isObject, 'Expected an object'),
    v.transform((input) => new Map(Object.entries(input))),
    v.map(v.string(), value),
  );

const someOf = (entries: v.ObjectEntries) =>
  v.pipe(
    v.custom<Record<string, unknown>>(isObject, 'Expected an object'),
    v.partial(v.strictObject(entries, 'Not a known setting')),
  );
const each = (names: readonly string[], schema: v.GenericSchema) =>
  Object.fromEntries(names.map((name) => [name, schema]));
const textOr = (other: v.GenericSchema) => v.lazy((input) => (typeof input === 'string' ? v.string() : other));

const text = v.string();
const optionalText = v.nullable(text);
const jsonText = v.string('Expected JSON as text, such as \'{"a": 1}\'');
const delimiter = v.pipe(text, v.nonEmpty('A delimiter cannot be empty'));
const version = v.picklist(AIRFLOW_VERSIONS, ({ input }) => versionProblem(input));
const integer = v.pipe(v.number(), v.safeInteger());

const FIELDS: Record<Field, v.GenericSchema> = {
  airflow: version,
  loadAs: v.nullable(version),
  template: v.custom(
    (input) => typeof input === 'string' || Array.isArray(input) || isObject(input),
    'Expected text, a list or an object',
  ),
  templateJson: v.nullable(jsonText),
  native: v.boolean(),
  logicalDate: optionalText,
  schedule: v.nullable(textOr(someOf(each(TIME_UNITS, v.pipe(v.number(), v.finite()))))),
  timezone: text,
  runType: v.picklist(RUN_TYPES),
  triggeredAt: optionalText,
  runId: optionalText,
  tryNumber: v.pipe(integer, v.minValue(1, 'The first try is number 1')),
  timetable: v.nullable(v.picklist(['interval', 'trigger'])),
  previousSuccess: optionalText,
  params: jsonText,
  conf: jsonText,
  variables: dictionary(text),
  connections: dictionary(
    textOr(
      someOf({
        ...each(['conn_type', 'description', 'host', 'schema', 'login', 'password', 'extra'], optionalText),
        port: v.nullable(textOr(integer)),
      }),
    ),
  ),
  environment: dictionary(text),
  xcoms: v.array(
    v.strictObject({ taskId: text, key: v.optional(text), mapIndex: v.optional(integer), value: jsonText }),
  ),
  missingMocks: v.picklist(['error', 'placeholder']),
  assetEvents: v.array(
    v.strictObject({
      asset: text,
      extra: v.optional(jsonText),
      ...each(['sourceDagId', 'sourceTaskId'], v.optional(text)),
    }),
  ),
  exception: text,
  partitions: dictionary(textOr(v.array(dictionary(text)))),
  files: dictionary(text),
  templateExt: v.array(text),
  jinjaOptions: v.pipe(
    dictionary(v.unknown()),
    v.transform((options) => Object.fromEntries(options)),
    v.partial(
      v.looseObject({
        ...each(
          ['block', 'variable', 'comment'].flatMap((tag) => [`${tag}_start_string`, `${tag}_end_string`]),
          delimiter,
        ),
        ...each(['line_statement_prefix', 'line_comment_prefix'], v.nullable(delimiter)),
        ...each(['trim_blocks', 'lstrip_blocks', 'keep_trailing_newline', 'autoescape'], v.boolean()),
        newline_sequence: v.picklist(['\n', '\r\n', '\r']),
        extensions: v.array(text),
      }),
    ),
  ),
  python: text,
  dagFile: optionalText,
  dagPath: optionalText,
  operator: text,
  field: text,
  otherFields: dictionary(jsonText),
  extraTemplateFields: dictionary(v.array(text)),
  dagId: text,
  taskId: text,
  mapIndex: v.pipe(integer, v.minValue(0, 'Map indexes start at 0')),
  clock: optionalText,
  seed: v.nullable(integer),
  settings: dictionary(text),
  hostname: optionalText,
  imported: someOf(each([...IMPORTABLE, 'files'], v.array(text))),
  withheld: v.array(text),
  view: someOf({
    whitespace: v.boolean(),
    masked: v.boolean(),
    file: text,
    compare: v.picklist(['start', 'date']),
    compareAll: v.boolean(),
    backfillFrom: text,
    backfillTo: text,
    backfillChained: v.boolean(),
  }),
};

export const isField = (name: string): name is Field => Object.hasOwn(FIELDS, name);

type Files = FullScenario['files'];

const copies = new WeakMap<Files, Files>();

/** The engine indexes each `files` object once, and a caller may change theirs between two calls. */
function unchangingCopy(files: Files): Files {
  const names = Object.keys(files);
  const last = copies.get(files);
  if (last && Object.keys(last).length === names.length && names.every((name) => last[name] === files[name]))
    return last;
  const copy = { ...files };
  copies.set(files, copy);
  return copy;
}

/** Checks the shape of every field and fills in the defaults. What the texts say is checked when they are read. */
export function completeScenario(input: unknown): FullScenario {
  if (!isObject(input)) throw new ScenarioError('scenario', 'Expected an object');
  const scenario = defaultScenario();
  for (const [field, value] of Object.entries(input)) {
    if (!isField(field)) throw new ScenarioError(field, 'Not a field of a scenario');
    if (value === undefined) continue;
    const [issue] = v.safeParse(FIELDS[field], value, { abortEarly: true }).issues ?? [];
    if (issue) throw new ScenarioError([field, ...(issue.path ?? []).map(({ key }) => key)].join('.'), issue.message);
    (scenario as Record<Field, unknown>)[field] = value;
  }
  if (input.files) scenario.files = unchangingCopy(scenario.files);
  return scenario;
}
