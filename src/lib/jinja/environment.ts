import { runtime } from '../python/runtime';
import type { Value } from '../python/value';
import type { Filter } from './filters/define';
import type { JinjaOptions, JinjaVersion } from './options';
import type { RecentParses } from './parses';
import type { UndefinedKind } from './runtime/undefined';
import type { Source, Template } from './template';
import type { Observer } from './observer';

/** What `jinja2.Environment` holds, for one render. */
export interface Environment {
  version: JinjaVersion;
  options: JinjaOptions;
  native: boolean;
  sandboxed: boolean;
  strictUndefined: boolean;
  /** The class of undefined values where they are not strict, if it is not the plain one. */
  lenientUndefined?: UndefinedKind;
  filters: ReadonlyMap<string, Filter>;
  tests: ReadonlyMap<string, Filter>;
  globals: ReadonlyMap<string, Value>;
  findFile(path: string): Source | undefined;
  /** The folders that `findFile` looks in, as errors name them. */
  searchPath: string[];
  templates: Map<string, Template>;
  parses: RecentParses;
  /** As filters and macro calls see it: it follows the `autoescape` blocks now running, wherever they were written. */
  autoescape: boolean;
  observer?: Observer;
}

declare module '../python/runtime' {
  interface Runtime {
    jinja?: Environment;
  }
}

/** The environment of the render that is under way. */
export const environment = (): Environment => runtime.jinja!;

export function useEnvironment(next: Environment): void {
  runtime.jinja = next;
}

export const isJinja2 = () => environment().version === 2;
