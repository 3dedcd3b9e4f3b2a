import { onDemandFiles } from '../../python/on-demand';
import type { AirflowVersion } from '../versions/releases';
import type { RecordedClass } from './recorded';

/** What a class has that its first base lacks. Null takes an inherited fact away. */
export type PackedClass = { [Fact in keyof RecordedClass]?: RecordedClass[Fact] | null } & {
  dropped?: { parameters?: string[]; attributes?: string[] };
};

/** A provider, or a part of a large one. Keys are dotted paths. */
export interface ProviderFile {
  version: string;
  classes?: Record<string, PackedClass>;
  /** Other paths that a class is imported by. */
  aliases?: Record<string, string>;
  /** What only other versions offer, with the message if it is not Python's usual one. */
  missingNames?: Record<string, string | null>;
}

export interface CoreFile extends ProviderFile {
  baseParameters: string[];
  /** In positional order, with `*` where the keyword-only ones begin. */
  dagParameters: string[];
  /** The topmost modules that only other versions have, with the message if it is not Python's usual one. */
  missingModules: Record<string, string | null>;
  /** The path of each task decorator's class, by the name after `@task.`. */
  decorators: Record<string, string>;
}

const FILES = onDemandFiles(
  import.meta.glob<unknown>('../recorded/operators/**/*.json', { import: 'default' }),
  'recorded/operators/',
);

export const recordedFile = <Content>(name: string) => FILES.get(name)!() as Content;

export const coreFile = (version: AirflowVersion) => recordedFile<CoreFile>(`${version}/core`);

/** By `version/provider`, the name of the module at which each further part of the provider begins. */
const PARTS = new Map<string, string[]>();
for (const [provider, start = ''] of Array.from(FILES.keys(), (name) => name.split('-')))
  PARTS.set(provider, [...(PARTS.get(provider) ?? []), start].sort());

export function splitPath(path: string): [module: string, name: string] {
  const dot = path.lastIndexOf('.');
  return [path.slice(0, dot), path.slice(dot + 1)];
}

/** `core`, `contrib` or an id such as `cncf.kubernetes`. Undefined for a provider that is not recorded. */
export function providerOf(version: AirflowVersion, module: string): string | undefined {
  const [, area, ...rest] = module.split('.');
  if (area !== 'contrib' && area !== 'providers') return 'core';
  const candidates = area === 'contrib' ? [area] : [rest[0], `${rest[0]}.${rest[1]}`];
  return candidates.find((provider) => PARTS.has(`${version}/${provider}`));
}

/** The file that would hold a module's names. */
export function fileOf(version: AirflowVersion, module: string): ProviderFile | undefined {
  const provider = providerOf(version, module);
  if (!provider) return undefined;
  const [, last] = splitPath(module);
  const start = PARTS.get(`${version}/${provider}`)?.findLast((first) => first <= last);
  return recordedFile(`${version}/${provider}${start ? `-${start}` : ''}`);
}
