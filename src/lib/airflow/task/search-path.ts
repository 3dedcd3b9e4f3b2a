import type { Environment } from '../../jinja/environment';
import type { Source } from '../../jinja/template';
import { NotSimulated } from '../../python/errors';
import { join, namesIn } from '../../python/files/path-text';
import { shownPath } from '../../python/files/unknown-places';
import { fileSystem, pathText } from '../../python/modules/os/path-values';
import { Opaque } from '../../python/opaque';
import { toList } from '../../python/sequences';
import type { Value } from '../../python/value';
import { checkSourceSize } from '../inputs';
import { isSet, orOpaque } from '../load/values';

/** Gives an environment the loader of a DAG: its file's own folder, and then its `template_searchpath`. */
export function searchIn(target: Environment, searchPath: Value | undefined): void {
  const files = fileSystem();
  const listed = orOpaque(() => (isSet(searchPath) ? toList(searchPath) : []));
  const entries = listed instanceof Opaque ? [listed] : listed.map((folder) => orOpaque(() => pathText(folder)));
  const folders = [files.dagFolder, ...entries];

  function findFile(name: string): Source | undefined {
    let unknown: string | undefined;
    for (const folder of folders) {
      if (folder instanceof Opaque) {
        unknown ??= `, part of which is ${folder.reason}`;
        continue;
      }
      // A relative folder starts from the working directory, and not from the DAG's.
      const path = join(folder, namesIn(name).join('/'));
      const file = files.find(path);
      if (file) {
        checkSourceSize(file.text);
        return file;
      }
      if (!files.isInside(path)) unknown ??= `; add it here, or set AIRFLOW_HOME if ${folder} is in the folder given`;
    }
    if (unknown) throw new NotSimulated(`the file ${name}, which may be in the DAG's template_searchpath${unknown}`);
    return undefined;
  }

  target.searchPath = folders.filter((folder) => typeof folder === 'string').map(shownPath);
  target.findFile = findFile;
}
