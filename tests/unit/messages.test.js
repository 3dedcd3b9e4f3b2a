import { describe, expect, it } from 'vitest';
import { failureText } from '../../src/lib/assist/wording';
import { fromLink, render } from '../../src/lib/index';

const dagWith = (code) => `from datetime import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator
${code}
with DAG("d", start_date=datetime(2024, 1, 1), schedule=SCHEDULE):
    BashOperator(task_id="t", bash_command="{{ ds }}")`;

describe('what is not simulated', () => {
  it.each([
    [{ template: '{{ [1] | map("string") }}' }, 'add | list or | join'],
    [{ template: '{{ macros.ds_add }}' }, 'add () to call it'],
    [{ template: '{{ macros }}', airflow: '2.10' }, 'use one of its functions, such as macros.ds_add'],
    [{ template: '{{ ti }}' }, 'use one of its attributes, such as ti.task_id'],
    [{ template: '{{ lipsum() }}' }, 'write a text in its place'],
    [{ template: '{{ "a".encode("cp037") }}' }, 'use UTF-8, UTF-16, ASCII, Latin-1 or Windows-1252'],
    [{ template: '{{ dict(a=1, a=2) }}' }, 'correct it, as Airflow fails too'],
    [
      { template: '{{ dag.get_task_instances() }}', airflow: '2.10' },
      'write it another way, or check it in real Airflow',
    ],
    [{ template: '{{ "a" * 10**9 }}' }, 'check for an endless loop, or use less data'],
    [{ template: 'a', native: true, airflow: '1.10' }, 'choose a later version'],
    [{ template: '{{ var.value.n | int + 1 }}', missingMocks: 'placeholder' }, 'give that mock a value'],
    [{ dagFile: 'x = 1' }, 'open one that does, or add a DAG to it'],
    [
      { dagFile: dagWith('from company import SCHEDULE') },
      'add its file if it is yours, or write a value in its place',
    ],
    [{ dagFile: dagWith('SCHEDULE = "61 * * * *"') }, 'correct the schedule'],
  ])('is one sentence that ends in a next step: %j', async (scenario, step) => {
    const [what, ...steps] = failureText(await render(scenario)).split('; ');
    expect(what).toMatch(/^Not simulated here: \S/);
    expect(what).not.toMatch(/\. [A-Z]/);
    expect(steps).toEqual([`${step}.`]);
  });
});

describe('a version that is not here', () => {
  it.each([
    ['2.11', 'There is no Airflow 2.11 here. The nearest is 2.10.'],
    ['2.4.3', 'The nearest is 2.10.'],
    ['2', 'The nearest is 2.10.'],
    ['3', 'There is no Airflow 3 here. The nearest is 3.1.'],
    ['3.0', 'The nearest is 3.1.'],
    ['3.2', 'The nearest is 3.1.'],
    ['4', 'The nearest is 3.1.'],
    ['1.9', 'The nearest is 1.10.'],
    ['2.10.5', 'Write this version as 2.10.'],
    ['v3.1', 'Write this version as 3.1.'],
    ['latest', 'That is not a version of Airflow. The versions are 1.10, 2.10, 3.1.'],
  ])('%s is answered with the nearest, in the library and in a link', async (airflow, message) => {
    await expect(render({ template: 'a', airflow })).rejects.toThrow(message);
    await expect(render({ template: 'a', loadAs: airflow })).rejects.toThrow(message);
    await expect(fromLink(`https://example.com/#template=a&airflow=${airflow}`)).rejects.toThrow(message);
  });

  it('is asked for as text, since the number 2.10 is 2.1', async () => {
    await expect(render({ template: 'a', airflow: 2.1 })).rejects.toThrow('Write the version as text, such as "2.10".');
  });
});
