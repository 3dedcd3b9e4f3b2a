import { jsonModule } from './json';
import { onDemand } from '../on-demand';
import { runtime, type ClassFacts } from '../runtime';
import type { Value } from '../value';
import { MODULES as INERT_MODULES } from './inert';
import { fnmatchModule, globModule } from './glob';
import { importlibModule } from './importlib';
import { ioModule } from './io';
import { osModule } from './os';
import { pathModule } from './os/path';
import { pathlibModule } from './pathlib';
import { MODULES as RECORD_MODULES } from './records';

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

let modules: Map<string, () => Value | undefined> | undefined;

const listModules = () =>
  new Map<string, () => Value | undefined>([
    ...files('datetime zoneinfo calendar time', () => import('./datetime')),
    ...files(
      'pendulum pendulum.tz pendulum.tz.timezone pendulum.datetime pendulum.date pendulum.duration',
      () => import('./pendulum'),
    ),
    ...files('dateutil dateutil.parser dateutil.relativedelta dateutil.tz', () => import('./dateutil/imports')),
    ...files('re', () => import('./re')),
    ...files('math random', () => import('./math')),
    ...files('base64 hashlib uuid yaml', () => import('./encodings')),
    ...files('shlex textwrap string pprint', () => import('./text')),
    ...files('urllib urllib.parse', () => import('./urls')),
    ...files('itertools functools operator copy', () => import('./functional')),
    ...Object.entries({ ...RECORD_MODULES, ...INERT_MODULES }),
    ['os', () => osModule],
    ['os.path', () => pathModule],
    ['posixpath', () => pathModule],
    ['pathlib', () => pathlibModule],
    ['glob', () => globModule],
    ['fnmatch', () => fnmatchModule],
    ['io', () => ioModule],
    ['importlib', () => importlibModule],
    ['json', () => jsonModule],
  ]);

export const findLibraryModule = (path: string) => (modules ??= listModules()).get(path)?.();
