import { PACKAGES } from '../../python/modules/on-demand';
import { loadAhead } from '../../python/on-demand';
import { coreFile, fileOf } from '../operators/files';
import type { AirflowVersion } from '../versions/releases';
import { cloud, isCloudPath } from './rules/on-demand';

const IMPORT = /^[ \t]*(?:from|import) +([\w.]+)/gm;

/** Asks for the packages and the operators that a Python file imports. See `load-ahead.ts`. */
export function loadImportsAhead(source: string, version: AirflowVersion): void {
  loadAhead(() => coreFile(version));
  for (const path of new Set(Array.from(source.matchAll(IMPORT), ([, path]) => path))) {
    const [name] = path.split('.');
    if (Object.hasOwn(PACKAGES, name)) loadAhead(PACKAGES[name as keyof typeof PACKAGES]);
    if (name === 'airflow') loadAhead(() => fileOf(version, path));
    if (isCloudPath(path)) loadAhead(cloud);
  }
}
