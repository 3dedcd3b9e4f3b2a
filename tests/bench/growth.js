// How the readers of links, files and typed fields grow with their input. Run `npm run build:library` first.
import { parseArgs } from 'node:util';
import { fromLink, ImportError, importMocks, LinkError, render, ScenarioError, toLink } from '../../dist/index.js';

const { values } = parseArgs({
  options: { size: { type: 'string', default: '4000' }, only: { type: 'string', default: '' } },
});
const BASE = 'https://example.com/';

/** Processor time, which other programs disturb less than the clock. */
async function milliseconds(action) {
  const before = process.cpuUsage();
  await action().catch((error) => {
    if (![ImportError, LinkError, ScenarioError].some((refusal) => error instanceof refusal)) throw error;
  });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

// An unreadable date ends the render early, so that what is timed is the link.
const link = (fields) => toLink({ template: '', logicalDate: '?', ...fields }, BASE);
const typed = (fields) => render({ template: '', ...fields });
const READERS = {
  'link with a file': (text) => link({ files: { a: text }, variables: { token: 'a1a1a1a1a1b' } }),
  'link with Python': (text) => link({ python: text, variables: { token: 'a1a1a1a1a1b' } }),
  'link with params': (text) => link({ params: text }),
  'link with a secret': (text) => link({ files: { a: `token ${text}` }, variables: { token: `${text}b` } }),
  'link with a URI': (text) => link({ template: 'a', connections: { a: text } }),
  'packed link': (text) => fromLink(`${BASE}#v1=${text}`),
  'imported YAML': (text) => importMocks({}, { kind: 'variables', content: `a: ${text}` }),
  'plain link': (text) => fromLink(`${BASE}#template=${text}`),
  'imported variables': (content) => importMocks({}, { kind: 'variables', content }),
  'imported environment': (text) => importMocks({}, { kind: 'variables', content: `AIRFLOW_VAR_A=${text}` }),
  'imported connection': (text) => importMocks({}, { kind: 'connections', content: `a=${text}` }),
  schedule: (schedule) => typed({ schedule }),
  timedelta: (text) => typed({ schedule: `timedelta(${text})` }),
  zone: (timezone) => typed({ timezone }),
  partitions: (text) => typed({ partitions: { a: text } }),
  setting: (text) => typed({ settings: { [`AIRFLOW__${text}`]: text } }),
};
const UNITS = [
  ' ',
  '\n',
  ' \n',
  '\t',
  ...String.raw`a 1 a1 _ __ . - , ? & = : / @ % %25 # \ " ' \" ( [ { {{ {% }} } f"{ "a" "a"+ a:// ://a: a=b& token= token: token=\" token="a" .get("a",`.split(
    ' ',
  ),
];
const STARTS = ['', 'token="', 'token=', 'a://u:', '{"token":'];

let slow = 0;
for (const [name, read] of Object.entries(READERS).filter(([name]) => name.includes(values.only))) {
  for (const start of STARTS)
    for (const unit of UNITS) {
      const time = (size) => milliseconds(() => read(`${start}${unit.repeat(size / unit.length)}x`));
      const size = Number(values.size);
      if ((await time(size * 10)) < size / 100) continue;
      const [small, large] = [await time(size), await time(size * 10)];
      if (large < small * 30 || large < size / 100) continue;
      slow++;
      console.log(
        `${name}: ${JSON.stringify(start)} then ${JSON.stringify(unit)} repeated: ${small.toFixed(0)} ms, and ${large.toFixed(0)} at ten times the size`,
      );
    }
}
console.log(`${slow} inputs took over 30 times as long at ten times the size.`);
