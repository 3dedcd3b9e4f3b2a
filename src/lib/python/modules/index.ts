import { getAttribute } from '../attributes';
import { NotSimulated } from '../errors';
import { LIBRARY_FACTS } from '../recorded-library';
import { isPython36, runtime, type ClassFacts } from '../runtime';
import type { Value } from '../value';
import { datetimeModule } from './datetime';
import { MODULES as INERT_MODULES } from './inert';
import { ioModule } from './io';
import { jsonModule } from './json';
import { PACKAGES } from './on-demand';

const merged = new WeakMap<object, Record<string, ClassFacts>>();

/** Adds the recorded attributes of what only users' Python can reach. */
export function loadLibraryFacts(): void {
  if (!merged.has(runtime.classes))
    merged.set(runtime.classes, { ...LIBRARY_FACTS[runtime.python](), ...runtime.classes });
  runtime.classes = merged.get(runtime.classes)!;
}

const PENDULUM_SUBMODULES = ['tz', 'tz.timezone', 'datetime', 'date', 'duration'].map((name) => `pendulum.${name}`);

// A function, because the interpreter and these modules import each other.
const listModules = (): Record<string, () => Value | undefined> => ({
  ...INERT_MODULES,
  datetime: () => datetimeModule,
  io: () => ioModule,
  json: () => jsonModule,
  ast: () => PACKAGES.ast().astModule,
  base64: () => PACKAGES.base64().base64Module,
  calendar: () => PACKAGES.calendar().calendarModule,
  collections: () => PACKAGES.collections().collectionsModule,
  contextlib: () => PACKAGES.contextlib().contextlibModule,
  copy: () => PACKAGES.copy().copyModule,
  csv: () => PACKAGES.csv().csvModule,
  dateutil: () => PACKAGES.dateutil().dateutilModule,
  dotenv: () => PACKAGES.dotenv().dotenvModule(),
  enum: () => PACKAGES.enum().enumModule,
  fnmatch: () => PACKAGES.fnmatch().fnmatchModule,
  functools: () => PACKAGES.functools().functoolsModule,
  glob: () => PACKAGES.glob().globModule,
  hashlib: () => PACKAGES.hashlib().hashlibModule,
  importlib: () => PACKAGES.importlib().importlibModule,
  itertools: () => PACKAGES.itertools().itertoolsModule,
  locale: () => PACKAGES.locale().localeModule,
  math: () => PACKAGES.math().mathModule,
  operator: () => PACKAGES.operator().operatorModule,
  os: () => PACKAGES.os().osModule,
  pathlib: () => PACKAGES.pathlib().pathlibModule,
  pendulum: () => PACKAGES.pendulum().pendulumModule,
  posixpath: () => PACKAGES.posixpath().pathModule,
  pprint: () => PACKAGES.pprint().pprintModule,
  random: () => PACKAGES.random().randomModule,
  re: () => PACKAGES.re().reModule,
  shlex: () => PACKAGES.shlex().shlexModule,
  string: () => PACKAGES.string().stringModule,
  textwrap: () => PACKAGES.textwrap().textwrapModule,
  time: () => PACKAGES.time().timeModule,
  types: () => PACKAGES.types().typesModule,
  urllib: () => PACKAGES.urllib().urllibModule,
  uuid: () => PACKAGES.uuid().uuidModule,
  yaml: () => PACKAGES.yaml().yamlModule,
  zoneinfo: () => PACKAGES.zoneinfo().importZoneinfo(),
  'dateutil.parser': () => getAttribute(PACKAGES.dateutil().dateutilModule, 'parser'),
  'dateutil.relativedelta': () => getAttribute(PACKAGES.dateutil().dateutilModule, 'relativedelta'),
  'dateutil.tz': () => getAttribute(PACKAGES.dateutil().dateutilModule, 'tz'),
  'os.path': () => getAttribute(PACKAGES.os().osModule, 'path'),
  'urllib.parse': () => PACKAGES.urllib().parseModule,
  // Airflow 1.10 may be installed without pytz.
  pytz: () => (isPython36() ? undefined : PACKAGES.pytz().pytzModule),
  dataclasses() {
    if (isPython36()) throw new NotSimulated('dataclasses on Python 3.6');
    return PACKAGES.dataclasses().dataclassesModule;
  },
  ...Object.fromEntries(PENDULUM_SUBMODULES.map((path) => [path, () => PACKAGES.pendulum().pendulumSubmodule(path)])),
});

let modules: Map<string, () => Value | undefined> | undefined;

export const findLibraryModule = (path: string) => (modules ??= new Map(Object.entries(listModules()))).get(path)?.();
