import { escapePattern } from '../../python/text/pattern';
import { MAX_SOURCE_SIZE } from '../../scenario/scenario';

// Which files of a folder on disk, or in a zip, a scenario takes in.

export const FOLDER_LIMITS = { files: 100_000, dagFiles: 20_000, characters: 500_000_000 };

const TOOL_FOLDERS = new Set([
  '__MACOSX',
  '.git',
  '.hg',
  '.svn',
  '.tox',
  '.nox',
  'node_modules',
  'site-packages',
  '__pycache__',
]);
const ENVIRONMENT_MARKERS = new Set(['pyvenv.cfg', 'conda-meta']);

/** Whether a folder with this name and these entries belongs to a tool, as `.git` and virtual environments do. */
export const isSkippedFolder = (name: string, entries: string[]) =>
  TOOL_FOLDERS.has(name) || entries.some((entry) => ENVIRONMENT_MARKERS.has(entry));

const SOURCE = /\.(py|sql|hql|sh|bash|j2|jinja2?)$/;

/** Large data is left out. Code and templates come in, so that the engine can say that they are too large. */
export const isWorthReading = (path: string, size: number) =>
  size <= MAX_SOURCE_SIZE || (size <= 4 * MAX_SOURCE_SIZE && SOURCE.test(path));

/** A file's text, or undefined if it is binary. A byte order mark stays, as Airflow keeps it. */
export function textOfFile(bytes: Uint8Array): string | undefined {
  if (bytes.includes(0)) return undefined;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

const SETTINGS = /\.(airflowignore|json|ya?ml)$/;
/** macOS keeps a file's attributes beside it under such a name, on disks and in archives that have no place for them. */
const ATTRIBUTES = /(^|\/)\._[^/]*$/;

/** What to tell the user of a file that gave no text. Nobody misses a picture or a large table, so those get nothing. */
export function leftOutNotes(path: string, size: number): string[] {
  if (ATTRIBUTES.test(path)) return [];
  if (!isWorthReading(path, size)) return SOURCE.test(path) ? [`${path} was left out, as it is too large.`] : [];
  return SOURCE.test(path) || SETTINGS.test(path) ? [`${path} was left out, as it is not UTF-8 text.`] : [];
}

/** What goes before each path so that a folder's files can import it by its own name: that name, or nothing. */
export function packagePrefix(folderName: string, files: Record<string, string>): string {
  const paths = Object.keys(files);
  if (paths.some((path) => path === `${folderName}.py` || path.startsWith(`${folderName}/`))) return '';
  const importsIt = new RegExp(`^[ \\t]*(from|import) +${escapePattern(folderName)}[. \\r\\n]`, 'm');
  return paths.some((path) => path.endsWith('.py') && importsIt.test(files[path])) ? `${folderName}/` : '';
}
