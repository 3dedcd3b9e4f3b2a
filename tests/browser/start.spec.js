import { toLink } from '../../dist/index.js';
import { countRoundTrips } from './first-load.js';
import { expect, test } from './fixtures.js';

const DAG_FILE = `import os
import pendulum
from airflow.sdk import DAG
from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
from airflow.providers.standard.operators.bash import BashOperator

with DAG("orders", start_date=pendulum.datetime(2024, 1, 1, tz="Asia/Tokyo"), schedule="@daily"):
    BashOperator(task_id="load", bash_command=os.path.join("bin", "load {{ macros.ds_add(ds, -1) }}"))
    KubernetesPodOperator(task_id="pod", image="loader", arguments=["{{ ds }}"])
`;

// The HTML, the page's code with the worker's first file, and the engine with its data. A Python file's imports follow
// in a fourth, for which the page asks while the interpreter is on its way.
const LINKS = [
  ['a zone', 3, { template: '{{ logical_date.in_timezone("Europe/Berlin") }} {{ macros.ds_add(ds, 1) }}' }],
  ['an embed', 3, { template: '{{ "%05d" | format(7) }}', timezone: 'America/New_York' }, 'embed/'],
  [
    "Airflow's objects on 2.10",
    3,
    { airflow: '2.10', template: '{{ ti.task_id }} {{ conn.db.host }}', connections: { db: 'postgres://host' } },
  ],
  [
    'a difference of dates, an encoding and a native list',
    3,
    { template: '[{{ (data_interval_end - data_interval_start).days }}, "{{ "é" | urlencode }}"]', native: true },
  ],
  ['a DAG file', 4, { dagFile: DAG_FILE }],
];

for (const [name, limit, scenario, path = ''] of LINKS)
  test(`a link with ${name} shows its output after ${limit} round trips`, async ({ browser, playground }) => {
    const link = await toLink(scenario, playground.url + path);
    await expect(async () => {
      const context = await browser.newContext({ serviceWorkers: 'block' });
      const count = await countRoundTrips(await context.newPage(), link).finally(() => context.close());
      expect(count).toBe(limit);
    }).toPass({ timeout: 60_000 });
  });

test('the engine answers each job once where its first file runs twice, as in Safari', async ({ page, playground }) => {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      counts = { jobs: 0, replies: 0 };

      constructor(url, options) {
        // The chunks import the file by its plain address, which now names a second copy.
        super(`${url}#first`, options);
        this.addEventListener('message', () => this.counts.replies++);
        // The first is the one that renders.
        window.counts ??= this.counts;
      }

      postMessage(message) {
        if (typeof message !== 'string') this.counts.jobs++;
        super.postMessage(message);
      }
    };
  });
  await page.goto(await toLink({ template: '{{ ti.task_id }}' }, `${playground.url}embed/`));
  await expect(playground.output).toHaveText('example_task');
  await playground.field('Template').fill('{{ logical_date.in_timezone("Asia/Tokyo").hour }}');
  await expect(playground.output).toHaveText('9');
  expect(await page.evaluate(() => window.counts)).toEqual({ jobs: 2, replies: 2 });
});
