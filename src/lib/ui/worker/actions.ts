import type { Hint } from '../../assist/hints';
import type { FullScenario, Scenario } from '../../scenario/scenario';
import { fileChanges } from './file-changes';

type Action = { changes: Scenario };

/** A fix or setup with only the files that it changes. None removes a file. */
export const withChangedFilesOnly = <Given extends Action>(action: Given, { files }: FullScenario): Given =>
  action.changes.files
    ? { ...action, changes: { ...action.changes, files: fileChanges(files, action.changes.files).texts } }
    : action;

export const withAllFiles = <Given extends Action>(action: Given, { files }: FullScenario): Given =>
  action.changes.files
    ? { ...action, changes: { ...action.changes, files: { ...files, ...action.changes.files } } }
    : action;

export const withEachAction = (hint: Hint, change: typeof withAllFiles, scenario: FullScenario): Hint => ({
  ...hint,
  fix: hint.fix && change(hint.fix, scenario),
  setup: hint.setup && change(hint.setup, scenario),
});
