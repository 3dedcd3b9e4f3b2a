// Renders every recorded case in the browser, whose regular expressions, numbers and stack are not V8's.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import sirv from 'sirv';
import { serve } from '../browser/serve.js';
import { AREAS, essence, recordedOutcomes } from '../conformance/recorded.js';

const LIBRARY = join(import.meta.dirname, '../../dist');

/** It runs in the page. Both ways are JSON, since WebDriver carries no lone surrogate. */
async function renderAll(scenarios) {
  const { render } = await import('/index.js');
  const outcomes = [];
  for (const scenario of JSON.parse(scenarios))
    outcomes.push(await render(scenario).catch((error) => ({ message: `It threw ${error}` })));
  return JSON.stringify(outcomes);
}

const comparable = (outcome) => ({ ...essence(outcome), message: outcome.message });

/** Gives how many there were. */
export async function checkRecordedCases(browser) {
  const send = sirv(LIBRARY);
  const { port, close } = await serve((request, response) =>
    send(request, response, () => response.writeHead(200, { 'Content-Type': 'text/html' }).end('<!doctype html>')),
  );
  const differences = [];
  let count = 0;
  try {
    await browser.get(`http://127.0.0.1:${port}/`);
    await browser.manage().setTimeouts({ script: 600_000 });
    for (const cases of AREAS.map(recordedOutcomes)) {
      const scenarios = JSON.stringify(cases.map(({ scenario }) => scenario));
      const outcomes = JSON.parse(await browser.executeScript(renderAll, scenarios));
      for (const [index, { id, expected }] of cases.entries())
        if (!isDeepStrictEqual(comparable(outcomes[index]), comparable(expected)))
          differences.push(`${id}: ${JSON.stringify(outcomes[index])}`);
      count += cases.length;
    }
  } finally {
    close();
  }
  assert.deepEqual(differences, []);
  return count;
}
