import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { render } from '../../src/lib/index';
import { essence, readCases } from './recorded.js';

const CASES = readCases(readFileSync(new URL('./live.jsonl', import.meta.url), 'utf8'));

it.each(CASES)("renders what Airflow's own scheduler and worker did: $id", async ({ scenario, expected }) => {
  expect(essence(await render(scenario))).toEqual(essence(expected));
});
