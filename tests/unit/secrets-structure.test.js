import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withDefaults } from '../../src/lib/jinja/options';
import { Lexer } from '../../src/lib/jinja/syntax/lexer';
import { share } from './secrets/share.js';

const RUNS = { seed: 1, numRuns: 400 };

const soupOf = (words, maxLength) =>
  fc.array(fc.constantFrom(...words.split('|')), { maxLength }).map((parts) => parts.join(''));
const WORDS = String.raw`password=|token: |"pwd": |--password |curl -u a:|mysql -p|a://u:|@h|Bearer |<pwd>|</pwd>|Zq7fakeVal9x|hunter|12345| |'|"|\|{|}|[|]|,|#|%|-|$`;
const text = soupOf(`${WORDS}|\n`, 8);
const string = text.map(JSON.stringify);
const expression = fc.oneof(
  string,
  string.map((value) => `var.value.get('token', ${value})`),
  string.map((value) => `params.password | default(${value})`),
  string.map((value) => `{'api_key': ${value}, 'pwd': 12345, 'a': {'token': ['-p', ${value}]}}`),
  fc.constantFrom('ds', 'f(password=p, token=-12345)', "ti.xcom_pull(task_id='login')"),
);
const piece = fc.oneof(
  text,
  text,
  expression.map((code) => `{{ ${code} }}`),
  expression.map((code) => `{%- set token = ${code} -%}`),
  text.map((inside) => `{#- ${inside} -#}`),
  text.map((inside) => `{% raw %}${inside}{{ x }}{% endraw %}`),
  text.map((inside) => `{% set password %}${inside}{% endset %}`),
);
const template = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));

/** Every token that Jinja reads, without what its literals spell. */
function structureOf(source, options = {}) {
  const lexer = new Lexer(source, withDefaults(options), 3);
  const tokens = [];
  for (let token; (token = lexer.read());) tokens.push(token);
  return tokens.map(({ type, value }) => (/symbol|operator/.test(type) ? value : type));
}

/** What follows a tag that never closes is searched as text, since it may be a password with `{%` in it. */
function hasClosedTags(source, options) {
  try {
    return /data|-end/.test(structureOf(source, options).at(-1) ?? 'data');
  } catch {
    return false;
  }
}

/** Checks a property, and that many of its inputs had something withheld. */
function assertOften(inputs, check) {
  let changed = 0;
  fc.assert(
    fc.property(inputs, (input) => void (changed += check(input).withheld.length > 0)),
    RUNS,
  );
  expect(changed).toBeGreaterThan(RUNS.numRuns / 5);
}

it.each([
  ['the usual delimiters', {}, (source) => source],
  [
    'other delimiters',
    { variable_start_string: '[[', variable_end_string: ']]' },
    (source) => source.replaceAll('{{ ', '[[ ').replaceAll(' }}', ' ]]'),
  ],
])("withholding keeps a template's Jinja structure under %s", (_, jinjaOptions, respell) => {
  const readable = template.map(respell).filter((source) => hasClosedTags(source, jinjaOptions));
  assertOften(fc.tuple(readable, fc.subarray(['a', 'token', "'", '{'])), ([source, marked]) => {
    const shared = share({ template: source, jinjaOptions }, [], { marked });
    expect(structureOf(shared.template, jinjaOptions)).toEqual(structureOf(source, jinjaOptions));
    return shared;
  });
});

function shapeOf(value) {
  if (Array.isArray(value)) return value.map(shapeOf);
  if (typeof value === 'string' || typeof value === 'number') return 'literal';
  if (typeof value !== 'object' || value === null) return value;
  return Object.entries(value).map(([key, item]) => ({ key, shape: shapeOf(item) }));
}

it("withholding keeps a JSON text's shape, wherever it is kept", () => {
  const key = fc.oneof(text, fc.constantFrom('token', 'password', 'name', 'value', 'auth'));
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        template,
        fc.integer(),
        fc.double({ noNaN: true, noDefaultInfinity: true }),
        fc.constantFrom(true, null),
      ),
      fc.array(tie('json'), { maxLength: 3 }),
      fc.dictionary(key, tie('json'), { maxKeys: 3 }),
    ),
  }));
  assertOften(fc.tuple(json, fc.constantFrom(0, 2), fc.subarray(['a', '1', '"'])), ([value, indent, marked]) => {
    const typed = JSON.stringify(value, null, indent);
    const shared = share(
      {
        templateJson: typed,
        params: typed,
        xcoms: [{ taskId: 'get_token', value: typed }],
        variables: { plain: typed, api_key: typed, imported: typed },
        connections: { db: { extra: typed } },
        imported: { variables: ['imported'] },
      },
      [],
      { marked, unusedMocks: true },
    );
    const { templateJson, params, xcoms, variables, connections } = shared;
    for (const result of [templateJson, params, xcoms[0].value, connections.db.extra, ...Object.values(variables)])
      expect(shapeOf(JSON.parse(result))).toEqual(shapeOf(JSON.parse(typed)));
    return shared;
  });
});
