// One engine in a thread of its own. In a shared one, importing nunjucks slows the string methods of all the others.
import { parentPort, workerData } from 'node:worker_threads';
import { DATES, freshInputs, WORKLOADS } from './workloads.js';

const contextOf = (params) => ({ ...DATES, params: JSON.parse(params) });

/** Each gives a function of a template, and of params as JSON text. */
const ENGINES = {
  async render() {
    const { render } = await import('../../dist/index.js');
    return async (template, params) => (await render({ template, params })).text;
  },
  async 'minijinja-js'() {
    const environment = new (await import('minijinja-js')).Environment();
    return (template, params) => environment.renderStr(template, contextOf(params));
  },
  async '@huggingface/jinja'() {
    const { Template } = await import('@huggingface/jinja');
    return (template, params) => new Template(template).render(contextOf(params));
  },
  async nunjucks() {
    const environment = new (await import('nunjucks')).default.Environment(null, { autoescape: false });
    return (template, params) => environment.renderString(template, contextOf(params));
  },
};

const run = await ENGINES[workerData]();

parentPort.on('message', async (workload) => {
  const inputs = freshInputs(WORKLOADS[workload]);
  const start = performance.now();
  let text;
  for (const [template, params] of inputs) text = await run(template, params);
  parentPort.postMessage({ text, milliseconds: (performance.now() - start) / inputs.length });
});
