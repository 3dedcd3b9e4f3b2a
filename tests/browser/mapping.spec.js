import { expect, test } from './fixtures.js';

const DAG = `from airflow.providers.slack.notifications.slack import SlackNotifier
from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, task

@task
def plan(): ...

with DAG("sales", schedule="@daily", default_args={"on_failure_callback": SlackNotifier(text="{{ ti.task_id }}: {{ exception }}")}):
    BashOperator.partial(
        task_id="load", bash_command="load {{ task.env.R }} {{ ds }}", map_index_template="{{ task.env.R }}"
    ).expand(env=[{"R": "north"}, {"R": "south"}, {"R": "west"}])
    BashOperator.partial(task_id="each").expand(bash_command=plan())
`;

const buttonsOf = (page, name) => page.getByRole('group', { name, exact: true }).getByRole('button');

test('each instance is listed with its label, and the choice is kept in a link', async ({ playground, page }) => {
  await playground.open({ dagFile: DAG });
  await expect(buttonsOf(page, 'Tasks')).toHaveText(['load × 3', 'plan', 'each × ?']);
  await expect(buttonsOf(page, 'Instances')).toHaveText(['0: north', '1: south', '2: west']);
  await playground.button('2: west').click();
  await playground.shows('load west 2024-01-15');

  const reader = await playground.newTab();
  await reader.page.goto(await playground.share());
  await reader.shows('load west 2024-01-15');

  await playground.write(
    DAG.replace(', {"R": "west"}', '')
      .replaceAll(/\n +/g, ' ')
      .replace(/: (Bash.*\]\)) (Bash.*)/, ': $1; $2'),
  );
  await playground.shows('load south 2024-01-15');
});

test('a task over an XCom asks for it, and says that its Jinja is not rendered', async ({ playground, page }) => {
  await playground.open({ dagFile: DAG, taskId: 'each' });
  await expect(playground.output).toContainText('what plan returns');
  await playground.button('Add an XCom for plan').click();
  await playground.shows('a');
  await (await playground.section('XComs')).getByLabel('Value').fill('["echo {{ ds }}"]');
  await playground.shows('echo {{ ds }}');
  await expect(page.getByText('came from an XCom, so Airflow does not render it')).toBeVisible();
  await expect(buttonsOf(page, 'Instances')).toHaveText(['0']);
});

test('a notifier is listed once, and renders for the chosen task with the typed exception', async ({
  playground,
  page,
}) => {
  await playground.open({ dagFile: DAG, taskId: 'plan' });
  await expect(playground.field('Exception that the task failed with')).toBeHidden();
  await expect(buttonsOf(page, 'Callbacks')).toHaveText(['on_failure SlackNotifier']);
  await buttonsOf(page, 'Callbacks').click();
  const text = page.getByRole('group', { name: 'Field on_failure_callback.text' }).locator('pre');
  await expect(text).toHaveText('plan: The task failed.');
  await playground.field('Exception that the task failed with').fill('ValueError: no rows');
  await expect(text).toHaveText('plan: no rows');
});

test('events have their editor where a template can read them', async ({ playground, page }) => {
  await playground.open({ dagFile: DAG });
  await expect(page.locator('[data-section="XComs"]')).toBeVisible();
  await expect(page.locator('[data-section="Asset events"]')).toBeHidden();

  const consumer = await playground.newTab();
  await consumer.open({
    dagFile: `from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, Asset
with DAG("report", schedule=[Asset("orders", "s3://lake/orders")]):
    BashOperator(task_id="t", bash_command="{% for asset, events in triggering_asset_events.items() %}{{ asset.uri }} {{ events[0].extra }}{% endfor %}")
`,
  });
  await expect(consumer.page.getByText('has at least one event')).toBeVisible();
  const section = await consumer.section('Asset events');
  await section.getByRole('button', { name: '+ Add event' }).click();
  await consumer.shows('s3://lake/orders {}');
  await section.getByLabel('Extra').fill('{"rows": ');
  await expect(section).toContainText('Not JSON');
  await section.getByLabel('Extra').fill('{"rows": 12}');
  await consumer.shows("s3://lake/orders {'rows': 12}");
});
