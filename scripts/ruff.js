// Lints and formats the oracle's Python with ruff's own WebAssembly build, so that the checks need only Node.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';

const FOLDER = 'tests/oracle';

const ruff = new Workspace(
  {
    'line-length': 120,
    'target-version': 'py37',
    // The drivers must set up Airflow's environment before they import it (E402).
    lint: { select: ['E', 'F', 'W', 'B'], ignore: ['E402'] },
  },
  PositionEncoding.Utf16,
);

for (const entry of readdirSync(FOLDER, { withFileTypes: true }).filter((found) => found.isFile())) {
  const path = `${FOLDER}/${entry.name}`;
  const source = readFileSync(path, 'utf8');
  if (!path.endsWith('.py') && !source.startsWith('#!/usr/bin/env python')) continue;
  const formatted = ruff.format(source);
  const problems = ruff
    .check(formatted)
    .map(({ code, message, start_location }) => `${path}:${start_location.row}: ${code} ${message}`);
  if (process.argv.includes('--write')) writeFileSync(path, formatted);
  else if (formatted !== source) problems.push(`${path}: not formatted; run "npm run format"`);
  for (const problem of problems) console.error(problem);
  if (problems.length > 0) process.exitCode = 1;
}
