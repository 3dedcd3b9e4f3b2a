import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { CommandError } from './errors';
import { serve } from './serve';

/** This file runs as `dist/cli.js`. */
const SITE = join(import.meta.dirname, '../build');

const USAGE = `Usage: airflow-template-playground [--port N]

Serves the playground on this computer only.

  -p, --port N   the port to listen on (default 4173; 0 picks a free one)
  -h, --help     show this text
  -v, --version  show the version`;

function readOptions(args: string[]) {
  try {
    return parseArgs({
      args,
      options: {
        port: { type: 'string', short: 'p', default: '4173' },
        help: { type: 'boolean', short: 'h' },
        version: { type: 'boolean', short: 'v' },
      },
    }).values;
  } catch (error) {
    throw new CommandError(`${(error as Error).message}\n\n${USAGE}`);
  }
}

export async function main(args: string[]): Promise<void> {
  try {
    const options = readOptions(args);
    if (options.help) console.log(USAGE);
    else if (options.version) console.log(version);
    else console.log(`The playground is at ${await serve(SITE, options.port)}`);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
