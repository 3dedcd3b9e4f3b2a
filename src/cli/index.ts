import { join } from 'node:path';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import {
  AIRFLOW_VERSIONS,
  DEFAULT_VERSION,
  versionProblem,
  type AirflowVersion,
} from '../lib/airflow/versions/releases';
import { DEFAULT_DATE, ScenarioError } from '../lib/scenario/scenario';
import { CommandError, ServeError } from './errors';

/** This file runs as `dist/cli.js`. */
const SITE = join(import.meta.dirname, '../build');

const COULD_NOT_RUN = 2;

/** The options that set the scenario's fields of these names. */
const OPTION_OF_FIELD = new Map([['logicalDate', '--date']]);

const formatOption = (...formats: string[]) =>
  new Option('--format <format>', 'how to print').choices(['text', ...formats]).default('text');

function readVersion(given: string): AirflowVersion {
  const known = AIRFLOW_VERSIONS.find((one) => one === given);
  if (!known) throw new InvalidArgumentError(versionProblem(given));
  return known;
}

function folderCommand(program: Command, usage: string, description: string): Command {
  return program
    .command(usage)
    .description(description)
    .option(
      '--airflow <version>',
      `the version of Airflow: ${AIRFLOW_VERSIONS.join(', ')}`,
      readVersion,
      DEFAULT_VERSION,
    )
    .option('--date <date>', 'the logical date', DEFAULT_DATE.slice(0, 10))
    .option('--variables <file>', 'an export of variables')
    .option('--connections <file>', 'an export of connections')
    .option('--environment <file>', "a .env file of the worker's environment");
}

/** Each command's code loads only when it runs. */
function createProgram(): Command {
  const program = new Command('airflow-template-playground').version(version, '-v, --version').exitOverride();
  program
    .description('Without a command, serves the playground on this computer only.')
    .enablePositionalOptions()
    .allowExcessArguments()
    .option('-p, --port <port>', 'the port to listen on; 0 picks a free one', '4173')
    .action(async ({ port }, { args: [unknown] }) => {
      if (unknown !== undefined)
        throw new CommandError(`There is no command ${unknown}. Use check, render or upgrade.`);
      console.log(`The playground is at ${await (await import('./serve')).serve(SITE, port)}`);
    });

  folderCommand(program, 'check <paths...>', 'Renders every task and lists what is wrong. Exits with 1 for mistakes.')
    .addOption(formatOption('json', 'github'))
    .option(
      '--ignore <kinds>',
      'kinds of finding to pass over, with commas between',
      (kinds, all: string[]) => [...all, ...kinds.split(',')],
      [],
    )
    .action(async (paths, options) => void (process.exitCode = await (await import('./check')).check(paths, options)));

  folderCommand(program, 'render <path> [task]', 'Prints the rendered fields of every task, or of one task or DAG.')
    .allowExcessArguments(false)
    .addOption(formatOption('json'))
    .option('--out <folder>', 'writes each text to a file of its own in this folder')
    .option('--unmasked', 'prints the secrets that Airflow would mask')
    .action(
      async (path, task, options) =>
        void (process.exitCode = await (await import('./render')).render(path, task, options)),
    );

  folderCommand(program, 'upgrade <path>', 'Shows what Airflow 3 does to the templates. Exits with 1 if one breaks.')
    .allowExcessArguments(false)
    .addOption(formatOption('json', 'github', 'markdown'))
    .action(
      async (path, options) => void (process.exitCode = await (await import('./upgrade')).upgrade(path, options)),
    );
  return program;
}

function messageOf(error: unknown): string {
  if (error instanceof ScenarioError) return `${OPTION_OF_FIELD.get(error.field) ?? error.field}: ${error.problem}`;
  // The file system's own errors name the path and the cause.
  const isExpected = error instanceof CommandError || (error instanceof Error && 'syscall' in error);
  return isExpected ? error.message : String((error as Error).stack ?? error);
}

export async function main(args: string[]): Promise<void> {
  // A reader such as `head` may stop listening.
  process.stdout.on('error', () => process.exit());
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) console.error(messageOf(error));
    if (error instanceof CommanderError && error.exitCode === 0) return;
    process.exitCode = error instanceof ServeError ? 1 : COULD_NOT_RUN;
  }
}
