import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RenderedTasks } from '../lib/assist/check/texts';
import { CommandError } from './errors';

const MAX_NAME_LENGTH = 120;

/** One name in a path, which cannot lead anywhere else. */
const safeName = (name: string) => name.replace(/[^\p{L}\p{N}_.-]|^\./gu, '_').slice(0, MAX_NAME_LENGTH) || '_';

function refuseLink(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    throw new CommandError(`${path} is a link, and nothing is written through one.`);
  return path;
}

/** Writes each text to `DAG/TASK/FIELD.ENDING` in a folder, and gives the paths. */
export function writeTexts(tasks: RenderedTasks['tasks'], out: string): string[] {
  // Some file systems take names that differ only in case for one.
  const taken = new Set<string>();
  function unused(stem: string, ending: string): string {
    for (let count = 1; ; count++) {
      const path = `${stem}${count > 1 ? `~${count}` : ''}${ending}`;
      if (taken.has(path.toLowerCase())) continue;
      taken.add(path.toLowerCase());
      return refuseLink(path);
    }
  }
  return tasks.flatMap(({ dagId, taskId, mapIndex, callback, texts }) => {
    const name = [taskId, mapIndex, callback].filter((part) => part !== undefined).join('.');
    const folder = unused(join(refuseLink(join(out, safeName(dagId))), safeName(name)), '');
    if (texts.length > 0) mkdirSync(folder, { recursive: true });
    return texts.map(({ path, text, ending }) => {
      const file = unused(join(folder, safeName(path.join('.'))), `.${ending}`);
      writeFileSync(file, text.endsWith('\n') ? text : `${text}\n`);
      return file;
    });
  });
}
