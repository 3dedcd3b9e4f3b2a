import { test as base, Playground } from './fixtures.js';
import { serve } from './serve.js';

const html = (body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Docs</title><link rel="icon" href="data:,">
  <main><h1>Docs</h1>${body}</main></html>`;

export const DAG_FILE = `from datetime import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("orders", start_date=datetime(2024, 1, 1), schedule="@daily"):
    BashOperator(task_id="load", bash_command="load {{ ds }}")
`;

/** The playground inside an `<airflow-template>` or an iframe. */
export const inFrame = (frame) => new Playground(frame.contentFrame());

export const test = base.extend({
  /** Publishes a page on another site than the playground's, and gives its address. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async publish({}, use) {
    const pages = [];
    const { port, close } = await serve(({ url }, response) => {
      const { body, headers } = pages[url.slice(1)];
      response.writeHead(200, { 'Content-Type': 'text/html', ...headers }).end(html(body));
    });
    await use((body, headers) => `http://localhost:${port}/${pages.push({ body, headers }) - 1}`);
    close();
  },
});
