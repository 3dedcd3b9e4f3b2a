import type { Environment } from '../../jinja/environment';
import { NotSimulated } from '../../python/errors';
import { DAG_FOLDER, normalize, pathText } from '../../python/modules/paths';
import { Opaque } from '../../python/opaque';
import { toList } from '../../python/sequences';
import type { Value } from '../../python/value';
import { orOpaque } from '../load/values';

export function searchIn(target: Environment, searchPath: Value): void {
  const folders = orOpaque(() => toList(searchPath).map((folder) => orOpaque(() => pathText(folder))));
  const findFile = target.findFile;
  const known = folders instanceof Opaque ? [] : folders.filter((folder) => typeof folder === 'string');
  const inside = known.map(normalize).filter((folder) => `${folder}/`.startsWith(`${DAG_FOLDER}/`));
  const hasOthers = folders instanceof Opaque || inside.length < folders.length;
  target.searchPath = [DAG_FOLDER, ...known];
  target.findFile = (path) => {
    // A file of another folder is found if it was added under its whole path.
    const prefixes = ['', ...known.map((folder) => normalize(folder).replace(new RegExp(`^${DAG_FOLDER}(/|$)`), ''))];
    const found = prefixes.map((prefix) => findFile(`${prefix}/${path}`)).find(Boolean);
    if (!found && hasOthers)
      throw new NotSimulated(`the file ${path}, which may be in the DAG's template_searchpath; add it here`);
    return found;
  };
}
