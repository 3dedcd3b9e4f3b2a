import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { viewsOf } from './walk.js';

const WALKS = readFileSync(new URL('./walks.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

it.each(WALKS)("the stepper and the backfill follow Airflow's walk: $id", async ({ scenario, first, gaps }) => {
  const times = [Date.parse(first)];
  for (const minutes of gaps) times.push(times.at(-1) + minutes * 60_000);
  const dates = times.map((time) => new Date(time).toISOString().replace('.000', ''));
  expect(await viewsOf(scenario, dates)).toEqual({ backfill: dates, forwards: dates, backwards: dates });
});
