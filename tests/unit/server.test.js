import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { siteHandler } from '../../src/cli/site';
import { serve } from '../browser/serve.js';

let command;
let url;

beforeAll(async () => {
  command = spawn(process.execPath, ['bin/airflow-template-playground.js', '--port', '0']);
  url = new URL(/http\S+/.exec(await once(command.stdout, 'data'))[0]);
});
afterAll(() => command.kill());

/** Sends bytes that `fetch` would refuse to, and gives the status of the answer, if there is one. */
async function statusOf(line, header = 'Accept: */*') {
  const socket = connect(url.port, url.hostname);
  let answer = '';
  socket.on('data', (chunk) => (answer += chunk));
  // The server may hang up while a refused request is still being written.
  socket.on('error', () => {});
  socket.write(`${line}\r\nHost: ${url.host}\r\nConnection: close\r\n${header}\r\n\r\n`, 'latin1');
  await new Promise((resolve) => socket.on('close', resolve));
  return /^HTTP\/1\.1 (\d+)/.exec(answer)?.[1];
}

it.each(['10-5', '-5', '0-0', '5--1', '0-1,5-9', `${'9'.repeat(30)}-`, 'a-b', ''])(
  'the range %j gets the whole file',
  async (range) => {
    const response = await fetch(url, { headers: { Range: `bytes=${range}` } });
    expect([response.status, await response.text()]).toEqual([200, readFileSync('build/index.html', 'utf8')]);
  },
);

it.each([
  ['a broken escape', '404', 'GET /%E0%A4%A HTTP/1.1'],
  ['a null byte', '404', 'GET /index.html%00 HTTP/1.1'],
  ['a path above the site', '404', 'GET /../package.json HTTP/1.1'],
  ['an escaped path above the site', '404', 'GET /%2e%2e/package.json HTTP/1.1'],
  ['a star for a path', '404', 'GET * HTTP/1.1'],
  ['a path with no slash', '400', 'GET __proto__ HTTP/1.1'],
  ['no protocol', '400', '\x16\x03\x01\xff'],
  ['another method', '405', 'DELETE / HTTP/1.1'],
  ['a tunnel', undefined, 'CONNECT / HTTP/1.1'],
  ['a bad length', '400', 'GET / HTTP/1.1', 'Content-Length: -1'],
  ['a header with no colon', '400', 'GET / HTTP/1.1', 'Range'],
  ['an oversized header', '431', 'GET / HTTP/1.1', `Cookie: ${'a'.repeat(20_000)}`],
])('a request with %s leaves the server running', async (_, status, line, header) => {
  expect(await statusOf(line, header)).toBe(status);
  expect(await statusOf('HEAD / HTTP/1.1')).toBe('200');
});

it("a mistyped address gets the site's own page", async () => {
  const response = await fetch(new URL('learn/nothing/', url));
  expect([response.status, response.headers.get('Content-Type')]).toEqual([404, 'text/html;charset=utf-8']);
  expect(await response.text()).toBe(readFileSync('build/404.html', 'utf8'));
});

it('a file that a rebuild removed fails only its own request', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'site-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ['gone.js', 'kept.js']) writeFileSync(join(folder, name), name);
  const { port, close } = await serve(siteHandler(folder));
  onTestFinished(close);
  rmSync(join(folder, 'gone.js'));
  await expect(fetch(`http://127.0.0.1:${port}/gone.js`)).rejects.toThrow();
  expect(await (await fetch(`http://127.0.0.1:${port}/kept.js`)).text()).toBe('kept.js');
});
