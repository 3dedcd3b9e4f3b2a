import { jsonModule } from '../modules/json';
import { onDemand } from '../on-demand';
import { runtime, type ClassFacts } from '../runtime';
import type { Value } from '../value';

const FACTS = {
  '3.6': onDemand(async () => (await import('../recorded/library-3.6.json')).default),
  '3.12': onDemand(async () => (await import('../recorded/library-3.12.json')).default),
};

const merged = new WeakMap<object, Record<string, ClassFacts>>();

/** Adds the recorded attributes of what only users' Python can reach. */
export function loadLibraryFacts(): void {
  if (!merged.has(runtime.classes)) merged.set(runtime.classes, { ...FACTS[runtime.python](), ...runtime.classes });
  runtime.classes = merged.get(runtime.classes)!;
}

type Exports = Record<string, () => Value | undefined>;

/** Each file gives its modules by their dotted names. */
const files = (names: string, load: () => Promise<{ MODULES: Exports }>) => {
  const file = onDemand(load);
  return names.split(' ').map((name) => [name, () => file().MODULES[name]()] as const);
};

const MODULES = new Map<string, () => Value | undefined>([
  ...files('datetime zoneinfo calendar time', () => import('./dates')),
  ...files('pendulum', () => import('./pendulum')),
  ...files('dateutil dateutil.parser dateutil.relativedelta dateutil.tz', () => import('./dateutil')),
  ...files('re', () => import('./re')),
  ...files('math random', () => import('./math')),
  ...files('os os.path posixpath pathlib', () => import('./paths')),
  ...files('base64 hashlib uuid yaml', () => import('./encodings')),
  ...files('shlex textwrap string pprint', () => import('./text')),
  ...files('urllib urllib.parse', () => import('./urls')),
  ...files('itertools functools operator copy', () => import('./functional')),
  ...files('dataclasses enum collections', () => import('./records')),
  ...files('__future__ builtins typing abc logging warnings', () => import('./inert')),
  ['json', () => jsonModule],
]);

export const findLibraryModule = (path: string) => MODULES.get(path)?.();
