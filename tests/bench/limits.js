// How soon, and with how much memory, a scenario past a limit is refused. Each runs in a process of its own.
import { spawnSync } from 'node:child_process';

const doubling = (start, next) =>
  `{% set n = namespace(v=${start}) %}{% for i in range(999) %}{% set n.v = ${next} %}{% endfor %}{{ n.v }}`;
const forever = (body) => `{% for a in range(99999) %}{% for b in range(99999) %}${body}{% endfor %}{% endfor %}`;
const python = (code) => ({ template: 'a', python: code });

const RUNAWAYS = {
  'nested loops': forever(''),
  'nested loops that print': forever('{{ b }}'),
  'nested loops over dates': forever("{{ logical_date.add(days=b).in_tz('Asia/Tokyo').format('dddd') and '' }}"),
  'nested loops over ds_add': forever("{{ macros.ds_add(ds, b) and '' }}"),
  'nested loops over filters': forever("{{ ds | replace('-', '') | title | wordwrap(3) | tojson | urlize and '' }}"),
  'nested loops over formats': forever("{{ '{:>9.3f} {}'.format(b / 7, '%05d' % a) and '' }}"),
  'nested loops over YAML': forever("{{ macros.yaml.safe_load('a: 1') and '' }}"),
  'nested loops that fill a dict': `{% set d = {} %}${forever('{% do d.update({(a, b): {b: a} }) %}')}`,
  'a huge repeat': "{{ 'x' * 10 ** 10 }}",
  'a huge power': '{{ 9 ** (9 ** 9) }}',
  'a huge padding': '{{ ds.center(10 ** 10) }}',
  'a string that doubles': doubling('ds', 'n.v ~ n.v'),
  'a list that doubles': doubling('[1]', 'n.v + n.v'),
  'a list that holds itself twice': doubling('[1]', '[n.v, n.v]'),
  'a number that squares': doubling('3', 'n.v * n.v'),
  'endless recursion': '{% macro m(n) %}{{ m(n + 1) }}{% endmacro %}{{ m(0) }}',
  'branching recursion': '{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(60) }}',
  'endless includes': { template: 'a.sh', files: { 'a.sh': '{% include "a.sh" %}' } },
  'a cron that never fires': { template: '{{ ds }}', schedule: '0 0 31 2 *' },
  'a template of 5 MB of tags': { template: '{{a}}', repeat: 1_000_000 },
  'a template past 5 MB': { template: 'x', repeat: 5_000_001 },
  'Python that loops': python('while True: pass'),
  'Python that calls': python('def f(n): return n\nwhile True: f(1)'),
  'Python that catches': python('while True:\n    try: 1 / 0\n    except Exception as e: pass'),
  'Python that makes objects': python('class C: pass\nx = []\nwhile True: x.append(C())'),
  'Python that matches': python('import re\nwhile True: re.sub(r"(\\w)\\s", "x", "a b c")'),
  'a pattern that backtracks': python(
    'import re\nre.match(r"^(\\w+\\s?)+$", "An ordinary sentence that ends with a full stop.")',
  ),
  'a pattern on a long text': python('import re\nre.match("(a|b)*c", "ab" * 5_000_000)'),
  'a huge product': python('import itertools\nlist(itertools.product(range(200), repeat=3))'),
  'a huge choice': python('import itertools\nlist(itertools.combinations(range(1000), 500))'),
  'the text of a list that doubles': python('x = [1]\nfor _ in range(60): x = [x, x]\nstr(x)'),
  'a DAG with endless tasks': {
    dagFile:
      'import itertools\nfrom airflow.sdk import DAG, task\n@task\ndef t(): pass\nwith DAG("d"):\n    for n in itertools.count(): t()',
  },
};

const RUN = `
  import { readFileSync } from 'node:fs';
  import { fromLink, render } from '${new URL('../../dist/index.js', import.meta.url)}';
  const { repeat = 1, link, ...scenario } = JSON.parse(readFileSync(0, 'utf8'));
  const start = performance.now();
  const { unsupported, error } = await (link
    ? fromLink(link).catch(({ message }) => ({ error: message }))
    : render({ ...scenario, template: scenario.template?.repeat(repeat) }));
  const [ms, MB] = [performance.now() - start, process.resourceUsage().maxRSS / 1000].map(Math.round);
  console.log(JSON.stringify({ ms, MB, outcome: (unsupported ?? error).replace(/going past the |;.*/g, '').slice(0, 50) }));`;

export function timeLimits() {
  const measure = (given) => {
    const input = JSON.stringify(typeof given === 'string' ? { template: given } : given);
    const { status, stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', RUN], {
      input,
      timeout: 4000,
    });
    return status === 0 ? JSON.parse(stdout) : { outcome: 'NO ANSWER within 4 s' };
  };
  // Made in another process, since children inherit this one's peak of memory.
  const deflated = spawnSync(
    process.execPath,
    ['-p', "zlib.deflateSync(Buffer.alloc(1e9, ' ')).toString('base64url')"],
    { maxBuffer: 1e7 },
  );
  const bomb = { link: `#v1=${deflated.stdout}` };
  const all = { ...RUNAWAYS, 'a link that inflates to a gigabyte': bomb };
  console.table(Object.fromEntries(Object.entries(all).map(([name, given]) => [name, measure(given)])));
}
