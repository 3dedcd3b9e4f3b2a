// POSIX paths as text. Nothing here looks at a file.

export function joinAll(parts: string[]): string {
  const start = parts.findLastIndex((part) => part.startsWith('/'));
  const kept = parts.slice(Math.max(start, 0));
  const needsSlash = (part: string, index: number) => index < kept.length - 1 && part !== '' && !part.endsWith('/');
  return kept.map((part, index) => (needsSlash(part, index) ? `${part}/` : part)).join('');
}

export const join = (...parts: string[]) => joinAll(parts);

/** Exactly two leading slashes are kept, as POSIX asks. */
export function rootOf(path: string): string {
  if (!path.startsWith('/')) return '';
  return /^\/\/(?!\/)/.test(path) ? '//' : '/';
}

export const namesIn = (path: string) => path.split('/').filter((name) => name !== '' && name !== '.');

export function normalize(path: string): string {
  const root = rootOf(path);
  const names: string[] = [];
  for (const name of namesIn(path)) {
    if (name !== '..' || names.at(-1) === '..' || (names.length === 0 && !root)) names.push(name);
    else names.pop();
  }
  return root + names.join('/') || '.';
}

export function split(path: string): [folder: string, name: string] {
  const at = path.lastIndexOf('/') + 1;
  let end = at;
  while (path[end - 1] === '/') end--;
  return [path.slice(0, end || at), path.slice(at)];
}

export function splitExtension(path: string): [string, string] {
  const name = path.lastIndexOf('/') + 1;
  const dot = path.lastIndexOf('.');
  return /[^.]/.test(path.slice(name, Math.max(dot, name))) ? [path.slice(0, dot), path.slice(dot)] : [path, ''];
}

/** What follows a folder in a path, if the path is in it. Both are normalized, and every path is in ''. */
export function pathWithin(folder: string, path: string): string | undefined {
  if (path === folder) return '';
  const prefix = join(folder, '');
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}
