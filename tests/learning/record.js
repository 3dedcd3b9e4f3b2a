// Writes the cases of the lessons, examples and reference afresh, with real Airflow's answers.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

const vite = await createServer({ server: { middlewareMode: true, ws: false, watch: null } });
const { casesToRecord } = await vite.ssrLoadModule(beside('cases.js'));
const areas = await casesToRecord();
await vite.close();

execFileSync(beside('../oracle/setup'), { stdio: 'inherit' });
for (const [area, cases] of Object.entries(areas)) {
  const input = cases.map((item) => JSON.stringify(item)).join('\n');
  writeFileSync(
    beside(`../conformance/cases/${area}.jsonl`),
    execFileSync(beside('../oracle/ask'), ['--stable'], { input }),
  );
  console.log(`${area}: ${cases.length} cases`);
}
