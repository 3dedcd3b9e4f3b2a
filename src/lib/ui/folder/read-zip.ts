import { unzipSync, type UnzipFileInfo } from 'fflate';
import { FOLDER_LIMITS, textOfFile } from '../../assist/check/folder-files';
import { ScenarioError } from '../../scenario/scenario';
import { checkLimit, chooseEntries, folderOf, refusal, type ReadFolder } from './entries';

/** Those of `.git` and virtual environments count too, though they are never unpacked. */
const MAX_ENTRIES = 10 * FOLDER_LIMITS.files;

/** Deflate adds little to what it cannot shrink, so a longer stream unpacks to more than it says. */
const understatesSize = ({ size, originalSize }: UnzipFileInfo) => size > originalSize * 1.2 + 64;

function unpack(name: string, zip: Uint8Array): ReadFolder {
  const listed: UnzipFileInfo[] = [];
  unzipSync(zip, {
    filter(info) {
      checkLimit(listed.push(info), MAX_ENTRIES, 'entries');
      return false;
    },
  });
  const entries = listed.map((info, index) => ({ path: info.name, size: info.originalSize, index }));
  const { root, chosen, all } = chooseEntries(entries);
  const wanted = new Set(Array.from(chosen.values(), ({ index }) => index));
  const packedSize = listed.reduce((sum, { size }) => sum + size, 0);
  if (packedSize > zip.length || listed.some((info, index) => wanted.has(index) && understatesSize(info)))
    throw new Error('its files overlap, or are not of the sizes that it states');
  // fflate writes no more of a file than its stated size, and those are within the limits.
  let index = 0;
  const bytes = unzipSync(zip, { filter: () => wanted.has(index++) });
  const texts = Array.from(chosen, ([path, entry]): [string, string | undefined] => [
    path,
    textOfFile(bytes[entry.path]),
  ]);
  return folderOf(root ?? name.replace(/\.zip$/i, ''), texts, all);
}

export async function readZip(file: File): Promise<ReadFolder> {
  checkLimit(file.size, FOLDER_LIMITS.characters, 'bytes');
  try {
    return unpack(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    if (error instanceof ScenarioError) throw error;
    throw refusal(`It is damaged, has a password or is no zip (${(error as Error).message}).`);
  }
}
