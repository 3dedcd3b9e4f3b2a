#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { siteHandler } from './site.js';

const USAGE = `Usage: airflow-template-playground [--port N]

Serves the playground on this computer only.

  -p, --port N   the port to listen on (default 4173; 0 picks a free one)
  -h, --help     show this text
  -v, --version  show the version`;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function readOptions() {
  try {
    return parseArgs({
      options: {
        port: { type: 'string', short: 'p', default: '4173' },
        help: { type: 'boolean', short: 'h' },
        version: { type: 'boolean', short: 'v' },
      },
    }).values;
  } catch (error) {
    fail(`${error.message}\n\n${USAGE}`);
  }
}

function serve(port) {
  if (!/^\d+$/.test(port) || Number(port) > 65535) fail(`The port must be a number from 0 to 65535, not "${port}".`);
  const handler = siteHandler() ?? fail('The site is not built. Run "npm run build" first.');
  const server = createServer(handler);
  server.on('error', (error) =>
    fail(error.code === 'EADDRINUSE' ? `Port ${port} is in use. Choose another with --port.` : error.message),
  );
  server.listen(Number(port), '127.0.0.1', () =>
    console.log(`The playground is at http://127.0.0.1:${server.address().port}/`),
  );
}

const { port, help, version } = readOptions();
if (help) console.log(USAGE);
else if (version) console.log(JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version);
else serve(port);
