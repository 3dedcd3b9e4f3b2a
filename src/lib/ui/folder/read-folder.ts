import { FOLDER_LIMITS, isSkippedFolder, textOfFile } from '../../assist/check/folder-files';
import { checkLimit, chooseEntries, folderOf, refusal, type Entry, type ReadFolder } from './entries';

interface FileEntry extends Entry {
  file: File;
}

const FILES_AT_ONCE = 64;

const unreadable = (path: string) => refusal(`${path} could not be read.`);

export const pickedEntries = (files: File[]): FileEntry[] =>
  files.map((file) => ({ path: file.webkitRelativePath, size: file.size, file }));

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // Chromium gives a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return children;
    checkLimit(children.push(...some), FOLDER_LIMITS.files, 'files');
  }
}

/** The files among and under what was dropped. Tools' folders are not even entered. */
export async function droppedEntries(dropped: FileSystemEntry[]): Promise<FileEntry[]> {
  const entries: FileEntry[] = [];
  let count = 0;
  async function add(entry: FileSystemEntry): Promise<void> {
    checkLimit(++count, FOLDER_LIMITS.files, 'files and folders');
    if (entry.isFile) {
      const path = entry.fullPath.slice(1);
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, () => reject(unreadable(path))),
      );
      entries.push({ path, size: file.size, file });
      return;
    }
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    const names = children.map(({ name }) => name);
    if (!isSkippedFolder(entry.name, names)) await Promise.all(children.map(add));
  }
  await Promise.all(dropped.map(add));
  return entries;
}

async function textOf({ path, file }: FileEntry): Promise<string | undefined> {
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(unreadable(path)));
  return textOfFile(new Uint8Array(bytes));
}

export async function readFolder(
  entries: FileEntry[],
  onProgress: (done: number, total: number) => void,
): Promise<ReadFolder> {
  const { root, chosen, all } = chooseEntries(entries);
  const waiting = [...chosen];
  const texts: [string, string | undefined][] = [];
  while (waiting.length > 0) {
    const some = waiting.splice(-FILES_AT_ONCE);
    texts.push(
      ...(await Promise.all(some.map(async ([path, entry]) => [path, await textOf(entry)] as (typeof texts)[0]))),
    );
    onProgress(texts.length, chosen.size);
  }
  return folderOf(root ?? 'Dropped files', texts, all);
}
