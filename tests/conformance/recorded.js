import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('./cases/', import.meta.url);

export const AREAS = readdirSync(FOLDER).map((file) => file.replace('.jsonl', ''));

export function readCases(text) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .flatMap(({ id, scenario, expected }) =>
      Object.entries(expected).map(([airflow, outcome]) => ({
        id: `${id} on ${airflow}`,
        scenario: { ...scenario, airflow },
        expected: outcome,
      })),
    );
}

/** One entry for each outcome recorded from real Airflow. */
export const recordedOutcomes = (area) => readCases(readFileSync(new URL(`${area}.jsonl`, FOLDER), 'utf8'));

/** What must match exactly: the value with its type and masking, or the error's class and line. */
export function essence({ type, text, masked, error, line, unsupported }) {
  return { type, text, masked, error, line, unsupported };
}
