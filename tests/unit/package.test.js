import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';

const COMMAND = 'bin/airflow-template-playground.js';
const node = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' });

it('the built package renders through its own name', () => {
  const program = `import { fromLink, render, toLink } from 'airflow-template-playground';
    const link = await toLink({ template: '{{ macros.yaml.dump([ds]) }}', timezone: 'Asia/Tokyo' }, 'https://example.com/');
    console.log((await render(await fromLink(link))).text);`;
  expect(node('--input-type=module', '--eval', program)).toMatchObject({ stdout: "- '2024-01-15'\n\n", stderr: '' });
});

it("its types resolve as Node's own modules do", () => {
  const options = ['--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext'];
  expect(node('node_modules/typescript/bin/tsc', ...options, 'tests/unit/consumer.mts')).toMatchObject({
    status: 0,
    stdout: '',
  });
});

it('the command serves the site, and says when its port is taken', async () => {
  const server = spawn(process.execPath, [COMMAND, '--port', '0']);
  onTestFinished(() => server.kill());
  const url = new URL(/http\S+/.exec(await once(server.stdout, 'data'))[0]);
  expect(await (await fetch(url)).text()).toContain('<title>Airflow Template Playground</title>');
  expect(node(COMMAND, '--port', url.port)).toMatchObject({ status: 1, stderr: expect.stringContaining('is in use') });
});

it.each([
  [['--port', 'x'], 'must be a number', 1],
  [['--nope'], "unknown option '--nope'", 2],
])('the command refuses %j', (args, cause, status) => {
  expect(node(COMMAND, ...args)).toMatchObject({ status, stderr: expect.stringContaining(cause) });
});
