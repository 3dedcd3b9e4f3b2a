import { getAttribute } from '../attributes';
import { onDemand } from '../on-demand';
import { isPython36, runtime, type ClassFacts } from '../runtime';
import type { Value } from '../value';
import { localeModule } from './changes-settings';
import { datetimeModule } from './datetime';
import { dateutilModule } from './dateutil';
import { dotenvModule } from './dotenv';
import { fnmatchModule, globModule } from './glob';
import { importlibModule } from './importlib';
import { MODULES as INERT_MODULES } from './inert';
import { ioModule } from './io';
import { jsonModule } from './json';
import { osModule } from './os';
import { pathModule } from './os/path';
import { pathlibModule } from './pathlib';
import { MODULES as RECORD_MODULES } from './records';
import { timeModule } from './time';
import { uuidModule } from './uuid';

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

/** A module whose code loads when it is first imported. */
function lazy<File>(load: () => Promise<File>, pick: (file: File) => Value | undefined): () => Value | undefined {
  const file = onDemand(load);
  return () => pick(file());
}

const PENDULUM_SUBMODULES = ['tz', 'tz.timezone', 'datetime', 'date', 'duration'].map((name) => `pendulum.${name}`);

// A function, because the interpreter and these modules import each other.
const listModules = (): Record<string, () => Value | undefined> => ({
  ...RECORD_MODULES,
  ...INERT_MODULES,
  datetime: () => datetimeModule,
  dateutil: () => dateutilModule,
  dotenv: dotenvModule,
  fnmatch: () => fnmatchModule,
  glob: () => globModule,
  importlib: () => importlibModule,
  io: () => ioModule,
  json: () => jsonModule,
  locale: () => localeModule,
  os: () => osModule,
  'os.path': () => pathModule,
  pathlib: () => pathlibModule,
  posixpath: () => pathModule,
  time: () => timeModule,
  uuid: () => uuidModule,
  'dateutil.parser': () => getAttribute(dateutilModule, 'parser'),
  'dateutil.relativedelta': () => getAttribute(dateutilModule, 'relativedelta'),
  'dateutil.tz': () => getAttribute(dateutilModule, 'tz'),
  ast: lazy(
    () => import('./ast'),
    (file) => file.astModule,
  ),
  base64: lazy(
    () => import('./base64'),
    (file) => file.base64Module,
  ),
  calendar: lazy(
    () => import('./calendar'),
    (file) => file.calendarModule,
  ),
  contextlib: lazy(
    () => import('./contextlib'),
    (file) => file.contextlibModule,
  ),
  copy: lazy(
    () => import('./copy'),
    (file) => file.copyModule,
  ),
  csv: lazy(
    () => import('./csv'),
    (file) => file.csvModule,
  ),
  functools: lazy(
    () => import('./functools'),
    (file) => file.functoolsModule,
  ),
  hashlib: lazy(
    () => import('./hashlib'),
    (file) => file.hashlibModule,
  ),
  itertools: lazy(
    () => import('./itertools'),
    (file) => file.itertoolsModule,
  ),
  math: lazy(
    () => import('./math'),
    (file) => file.mathModule,
  ),
  operator: lazy(
    () => import('./operator'),
    (file) => file.operatorModule,
  ),
  pendulum: lazy(
    () => import('./pendulum'),
    (file) => file.pendulumModule,
  ),
  pprint: lazy(
    () => import('./pprint'),
    (file) => file.pprintModule,
  ),
  random: lazy(
    () => import('./random'),
    (file) => file.randomModule,
  ),
  re: lazy(
    () => import('./re'),
    (file) => file.reModule,
  ),
  shlex: lazy(
    () => import('./shlex'),
    (file) => file.shlexModule,
  ),
  string: lazy(
    () => import('./string'),
    (file) => file.stringModule,
  ),
  textwrap: lazy(
    () => import('./textwrap'),
    (file) => file.textwrapModule,
  ),
  types: lazy(
    () => import('./types'),
    (file) => file.typesModule,
  ),
  urllib: lazy(
    () => import('./urllib'),
    (file) => file.urllibModule,
  ),
  yaml: lazy(
    () => import('./yaml'),
    (file) => file.yamlModule,
  ),
  'urllib.parse': lazy(
    () => import('./urllib'),
    (file) => file.parseModule,
  ),
  // Airflow 1.10 may be installed without pytz.
  pytz: lazy(
    () => import('./pytz'),
    (file) => (isPython36() ? undefined : file.pytzModule),
  ),
  zoneinfo: lazy(
    () => import('./zoneinfo'),
    (file) => file.importZoneinfo(),
  ),
  ...Object.fromEntries(
    PENDULUM_SUBMODULES.map((path) => [
      path,
      lazy(
        () => import('./pendulum'),
        (file) => file.pendulumSubmodule(path),
      ),
    ]),
  ),
});

let modules: Map<string, () => Value | undefined> | undefined;

export const findLibraryModule = (path: string) => (modules ??= new Map(Object.entries(listModules()))).get(path)?.();
