// Damages recorded cases at random, and reports any JavaScript error that escapes. Run `npm run build:library` first.
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { diagnose, render, ScenarioError } from '../../dist/index.js';
import { AREAS, recordedOutcomes } from '../conformance/recorded.js';

const { values } = parseArgs({
  options: {
    seconds: { type: 'string', default: '120' },
    only: { type: 'string', default: '' },
    seed: { type: 'string', default: '1' },
  },
});
const scenarios = AREAS.flatMap(recordedOutcomes).map(({ scenario }) => scenario);
const having = (field) => scenarios.filter((scenario) => typeof scenario[field] === 'string' && scenario[field]);
const tokensOf = (text) => text.match(/\w+|\s+|[^]/g);

/** A text with a few of its tokens dropped, repeated, or swapped for those of other cases. */
function damaged(texts) {
  const spare = [
    ...new Set(texts.flatMap(tokensOf)),
    'None',
    '10**30',
    '-1',
    '[]',
    '{}',
    '""',
    '1e999',
    'constructor',
    '__proto__',
    '\ud800',
    '😀',
    '\0',
  ];
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(2),
    fc.array(
      fc.nat().map((index) => spare[index % spare.length]),
      { maxLength: 2 },
    ),
  );
  return fc.tuple(fc.nat(), fc.array(edit, { minLength: 1, maxLength: 3 })).map(([pick, edits]) => {
    const tokens = tokensOf(texts[pick % texts.length]);
    // Swapping one word for another keeps most texts readable, and so reaches further in.
    for (const [at, dropped, added] of edits) {
      const word = tokens.findIndex((token, index) => index >= at % tokens.length && /\w/.test(token));
      if (dropped === 1 && word >= 0)
        tokens[word] =
          added.find((token) => /\w/.test(token)) ??
          tokens.findLast((token, index) => index < at % 97 && /\w/.test(token)) ??
          'None';
      else tokens.splice(at % (tokens.length + 1), dropped, ...added);
    }
    return [pick % texts.length, tokens.join('')];
  });
}

function inField(field) {
  const bases = having(field);
  return damaged(bases.map((base) => base[field])).map(([index, text]) => ({ ...bases[index], [field]: text }));
}

const FORMATS = [
  '%Y-%m-%d %H:%M:%S.%f %z %Z %j %U %a %b %p %c %-d %%',
  'YYYY-MM-DD[T]HH:mm:ss.SSS Z zz Do dddd MMMM Qo LLLL x',
  'EEEE d MMMM y G QQQ h:mm a',
];
const FORMAT_USES = [
  'dag_run.start_date.strftime(params.f)',
  'task.start_date.format(params.f)',
  'macros.ds_format(ds, params.f, params.f)',
  'macros.datetime.strptime(dag_run.start_date.strftime(params.f), params.f)',
  'macros.ds_format_locale(ds, "%Y-%m-%d", params.f, "de")',
  'macros.dateutil.parser.parse(dag_run.start_date.strftime(params.f))',
  '("{:" ~ params.f ~ "}").format(task.start_date)',
];

const TARGETS = {
  template: inField('template'),
  cron: inField('schedule'),
  'date formats': fc
    .tuple(damaged(FORMATS), fc.constantFrom(...FORMAT_USES), fc.constantFrom('1.10', '3.1'))
    .map(([[, f], use, airflow]) => ({ airflow, template: `{{ ${use} }}`, params: JSON.stringify({ f }) })),
  python: inField('python'),
  'DAG file': inField('dagFile'),
};

const faults = new Set();
for (const [name, arbitrary] of Object.entries(TARGETS).filter(([name]) => name.includes(values.only))) {
  const deadline = Date.now() + values.seconds * 1000;
  let count = 0;
  for (let seed = values.seed * 1e6; Date.now() < deadline; seed++) {
    for (const scenario of fc.sample(arbitrary, { seed, numRuns: 200, unbiased: true })) {
      await (++count % 4 ? render : diagnose)(scenario).catch((error) => {
        const fault = String(error?.stack ?? JSON.stringify(error))
          .split('\n')
          .slice(0, 3)
          .join('\n');
        if (error instanceof ScenarioError || faults.has(fault)) return;
        faults.add(fault);
        console.log(`${fault}\n${JSON.stringify(scenario)}\n`);
      });
    }
  }
  console.log(`${name}: ${count.toLocaleString('en-US')} inputs`);
}
process.exitCode = Number(faults.size > 0);
