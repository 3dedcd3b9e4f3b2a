// SvelteKit reports its progress whatever the log level. Warnings and errors go to stderr, and so still show.
import { spawnSync } from 'node:child_process';

console.log('Building the playground. The first time, this takes a minute or two.');
const { status, stdout } = spawnSync('npm run --silent build', { shell: true, stdio: ['inherit', 'pipe', 'inherit'] });
if (status !== 0) {
  process.stdout.write(stdout);
  process.exitCode = status ?? 1;
}
