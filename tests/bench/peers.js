// `render` beside other Jinja engines.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { median } from './measure.js';
import { WORKLOADS } from './workloads.js';

const ENGINES = ['render', 'minijinja-js', '@huggingface/jinja', 'nunjucks'];
const WARM_UP_ROUNDS = 5;
const ROUNDS = 11;

/** @huggingface/jinja always trims the line end after a tag. */
const withoutSpaces = (text) => text.replace(/\s/g, '');

/** Each engine's median. They take turns, so that a busy moment slows them alike. */
async function timeWorkload(threads, workload) {
  const times = threads.map(() => []);
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    const texts = new Set();
    for (const [index, thread] of threads.entries()) {
      thread.postMessage(workload);
      const [{ text, milliseconds }] = await once(thread, 'message');
      texts.add(withoutSpaces(text));
      if (round >= 0) times[index].push(milliseconds);
    }
    if (texts.size > 1) throw new Error(`The engines disagree on ${workload}.`);
  }
  return times.map(median);
}

export async function comparePeers() {
  const threads = ENGINES.map((name) => new Worker(new URL('engine-thread.js', import.meta.url), { workerData: name }));
  const table = {};
  for (const workload of Object.keys(WORKLOADS)) {
    const medians = await timeWorkload(threads, workload);
    const [own, ...peers] = medians;
    table[workload] = {
      ...Object.fromEntries(ENGINES.map((name, index) => [name, medians[index]])),
      'times the fastest': Number((Math.min(...peers) / own).toFixed(2)),
    };
  }
  await Promise.all(threads.map((thread) => thread.terminate()));
  console.table(table);
  const [, query, file, loop] = Object.values(table).map((row) => row['times the fastest']);
  const mean = Math.cbrt(query * file * loop).toFixed(2);
  console.log(`Geometric mean for the query, the file and the loop: ${mean} times the fastest (target: 2)`);
}
