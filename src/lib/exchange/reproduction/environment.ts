import type { Reads } from '../../scenario/reads';
import type { FullScenario } from '../../scenario/scenario';
import { wordsOf } from '../../scenario/shareable';
import { bracketed, literal } from './python-source';

/** Through these, a stranger's link could choose a program, a library, a configuration file or a host. */
const STEERING_NAMES = new Set(
  `PATH HOME SHELL IFS CDPATH ZDOTDIR SHELLOPTS PS4 PROMPT_COMMAND TMP TEMP TMPDIR EDITOR VISUAL PAGER BROWSER CC CXX
  GCONV_PATH GLIBC_TUNABLES LOCPATH NLSPATH HOSTALIASES CLASSPATH JAVA_HOME NODE_OPTIONS NODE_PATH RUBYOPT RUBYLIB NETRC
  KUBECONFIG VIRTUAL_ENV AIRFLOW_HOME AIRFLOW_CONFIG SSLKEYLOGFILE`.split(/\s+/),
);
const STEERING_FAMILIES = [
  /^(_|AIRFLOW__|PYTHON|PYENV|CONDA|PIP_|UV_|COVERAGE_|SQLALCHEMY|SQLITE_|OTEL_|SENTRY_)/,
  /^(LD_|DYLD_|BASH|PERL|GIT_|SSH_|XDG_|OPENSSL_|SSL_|KRB5|ODBC)/,
  /(_PROXY|_CA_BUNDLE|_ASKPASS|JAVA_(TOOL_)?OPTIONS)$/,
  /^AWS_(CONFIG_FILE|SHARED_CREDENTIALS_FILE|ENDPOINT_URL|CONTAINER_|EC2_METADATA_)/,
];

function steersPrograms(name: string): boolean {
  const upper = name.toUpperCase();
  return STEERING_NAMES.has(upper) || STEERING_FAMILIES.some((family) => family.test(upper));
}

const isSettable = (name: string, value = '') =>
  /^[\w.-]+$/.test(name) && !value.includes('\0') && value.isWellFormed();

/**
 * Python statements that give the scenario's code the environment that it had here. A shell's `export`
 * would also reach the loader, the interpreter's start and the script itself. It adds to `notes`.
 */
export function environmentSource(
  { environment, python, dagFile, files }: FullScenario,
  reads: Reads,
  notes: string[],
): string {
  // No list of dangerous names is whole, so a name that the code has no use for is left out as well.
  const modules = Object.entries(files).flatMap(([path, text]) => (path.endsWith('.py') ? text : []));
  const named = wordsOf([python, dagFile, ...modules].join('\n'));
  const used = new Set([...reads.environment, ...Object.keys(environment).filter((name) => named.has(name))]);
  const given = new Map(Object.entries(environment));
  const assignments: string[] = [];
  const removals: string[] = [];
  for (const name of used) {
    const value = given.get(name);
    if (steersPrograms(name))
      notes.push(
        `The environment variable ${name} is left as your shell and the script have it, since it could change what Airflow runs.`,
      );
    else if (!isSettable(name, value))
      notes.push(`The environment variable ${name} is left out, since a worker could not have it.`);
    else if (value === undefined) removals.push(`os.environ.pop(${literal(name)}, None)`);
    else assignments.push(`${literal(name)}: ${literal(value)}`);
  }
  const unused = [...given.keys()].filter((name) => !used.has(name));
  if (unused.length > 0)
    notes.push(
      `Environment variables that no Python here reads are left out: ${unused.slice(0, 5).join(', ')}${unused.length > 5 ? ' and more' : ''}.`,
    );
  const statements =
    assignments.length > 0 ? [bracketed('os.environ.update({', assignments, '})'), ...removals] : removals;
  return statements.length > 0 ? ['import os', ...statements].join('\n') : '';
}
