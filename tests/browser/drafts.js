import { deflateSync } from 'node:zlib';
import { fromLink } from '../../dist/index.js';
import { expect } from './fixtures.js';

export const DAG = `from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator
with DAG("nightly", schedule="@daily"):
    BashOperator(task_id="load", bash_command="load {{ ds }}", env={"DB_PASS": "hunter"})
`;

/** A link that holds just this, whatever Share would withhold. */
export const linkTo = (scenario, url) => `${url}#v1=${deflateSync(JSON.stringify(scenario)).toString('base64url')}`;

export const holdsLinkTo = (page, template) =>
  expect.poll(() => fromLink(page.url()).catch(() => undefined)).toMatchObject({ template });

export async function startDraft(playground, text) {
  await playground.button('Drafts').click();
  await playground.button('New draft').click();
  await playground.write(text);
}
