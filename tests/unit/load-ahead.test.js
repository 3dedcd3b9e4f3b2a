import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLOUD_RULES } from '../../src/lib/airflow/load/rules/cloud';
import { isCloudPath } from '../../src/lib/airflow/load/rules/on-demand';
import { toFragment } from '../../src/lib/scenario/link';
import { glimpseOf } from '../../src/lib/scenario/link-glimpse';
import { defaultScenario } from '../../src/lib/scenario/scenario';

test('every class whose rule loads on demand has a path that loads it', () => {
  const folder = 'src/lib/airflow/recorded/operators';
  const paths = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => Object.keys(JSON.parse(readFileSync(`${folder}/${name}`, 'utf8')).classes ?? {}))
    .filter((path) => Object.hasOwn(CLOUD_RULES, path.split('.').at(-1)));
  expect(paths).not.toEqual([]);
  // Yandex has a class with the name of one of Google's, whose rule is not for it.
  expect(paths.filter((path) => !isCloudPath(path) && !path.includes('.yandex.'))).toEqual([]);
});

test('a glimpse has the fields of either kind of link', async () => {
  const fields = { airflow: '2.10', template: '{{ ti.task_id }} ü?>' };
  expect(await glimpseOf(await toFragment({ ...defaultScenario(), ...fields }))).toEqual(fields);
  expect(await glimpseOf(`#airflow=2.10&template=${encodeURIComponent(fields.template)}`)).toEqual(fields);
});
