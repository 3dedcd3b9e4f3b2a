import { untrack } from 'svelte';
import { own, type FullScenario } from '../../scenario/scenario';
import { getPlayground, type Playground } from '../state/playground.svelte';
import { fileChanges } from '../worker/file-changes';
import { folderDate } from './choosing';
import { dagPathOf, wholeFolderOf } from './file-results';
import { Folder } from './folder.svelte';

class Checked {
  folder = $state.raw<Folder>();
}

/** The folder on screen, if there is one. The side panel and the lower panel both show it. */
export const checked = new Checked();

/** Keeps the text that each file was opened with from its first edit on, so that the edited ones can be told. */
function noteOriginals(before: FullScenario['files'], playground: Playground): void {
  const { scenario, notes } = playground;
  if (scenario.dagPath === null || before === scenario.files) return;
  const { folder = { name: '', prefix: '', originals: {} } } = notes;
  const { texts, paths } = fileChanges(before, scenario.files);
  // Undo may bring a removed file back, as it was.
  const removed = paths ? Object.keys(before).filter((path) => !Object.hasOwn(scenario.files, path)) : [];
  const firstEdits = [...Object.keys(texts), ...removed]
    .filter((path) => !Object.hasOwn(folder.originals, path))
    .map((path) => [path, own(before, path) ?? null]);
  if (firstEdits.length === 0) return;
  playground.updateNotes({
    folder: { ...folder, originals: { ...folder.originals, ...Object.fromEntries(firstEdits) } },
  });
}

export function editedFiles({ scenario: { files }, notes }: Playground): string[] {
  return Object.entries(notes.folder?.originals ?? {})
    .filter(([path, original]) => Object.hasOwn(files, path) && files[path] !== original)
    .map(([path]) => path);
}

/** Checks the scenario's DAG files for as long as the calling component lives. */
export function followFolder(): Folder {
  const playground = getPlayground();
  const folder = new Folder();
  let { files } = playground.scenario;
  $effect(() => {
    checked.folder = folder;
    return () => {
      folder.close();
      if (checked.folder === folder) checked.folder = undefined;
    };
  });
  $effect(() => {
    const { scenario } = playground;
    untrack(() => {
      folder.follow({ ...wholeFolderOf(scenario), logicalDate: folderDate(playground) }, dagPathOf(scenario));
      noteOriginals(files, playground);
      ({ files } = scenario);
    });
  });
  return folder;
}
