export interface FileRow {
  /** A folder's ends in a slash. */
  key: string;
  name: string;
  depth: number;
  /** Only for a folder. */
  isOpen?: boolean;
}

/** Folders come before the files beside them. */
const sortKey = (path: string) => path.replace(/([^/]*)\//g, '\0$1\0').toLowerCase();

export function inTreeOrder(paths: string[]): string[] {
  return paths
    .map((path) => ({ path, key: sortKey(path) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ path }) => path);
}

/** The visible rows of a tree, from paths that are in its order. */
export function fileRows(paths: string[], isUnfolded: (folder: string) => boolean): FileRow[] {
  const rows = new Map<string, FileRow>();
  for (const path of paths) {
    const names = path.split('/');
    let folder = '';
    for (const [depth, name] of names.entries()) {
      if (depth === names.length - 1) {
        rows.set(path, { key: path, name, depth });
        break;
      }
      folder += `${name}/`;
      if (!rows.has(folder)) rows.set(folder, { key: folder, name, depth, isOpen: isUnfolded(folder) });
      if (!rows.get(folder)!.isOpen) break;
    }
  }
  return [...rows.values()];
}
