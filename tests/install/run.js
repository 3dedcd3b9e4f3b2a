// Installs the last commit outside the checkout, from a packed file and from a git URL, and uses both as a user would.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium.js';

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const PROGRAM = `import { render } from '${name}';
  console.log((await render({ template: '{{ logical_date.in_timezone("Asia/Tokyo").hour }}' })).text);`;

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

async function tryInstall(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  run(folder, 'npm', 'install', source);
  assert.equal(run(folder, process.execPath, '--input-type=module', '--eval', PROGRAM), '9');

  const command = join(folder, 'node_modules', '.bin', name);
  assert.equal(run(folder, command, '--version'), version);
  const browser = await chromium.launch(launchOptions());
  const server = spawn(command, ['--port', '0'], { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [site] = /http\S+/.exec(await once(server.stdout, 'data', { signal: AbortSignal.timeout(30_000) }));
    const page = await browser.newPage();
    for (const path of ['', 'embed/']) {
      await page.goto(`${site}${path}#template={{ ds_nodash }}`);
      assert.equal(await page.getByTestId('output').textContent(), '20240115');
    }
  } finally {
    server.kill();
    await browser.close();
  }
  console.log(`From ${source}: the library renders, and the command serves the playground.`);
}

const root = mkdtempSync(join(tmpdir(), `${name}-`));
try {
  const clone = join(root, 'clone');
  run('.', 'git', 'clone', '.', clone);
  await tryInstall(join(root, 'from-git'), `git+${pathToFileURL(clone)}`);
  run(clone, 'npm', 'pack');
  await tryInstall(join(root, 'from-pack'), join(clone, `${name}-${version}.tgz`));
} finally {
  rmSync(root, { recursive: true });
}
