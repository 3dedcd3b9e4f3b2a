import { inTab, newId, onDevice } from './storage';
import { tabSecrets } from './tab-secrets';

/** Each clearing leaves a new mark on the device, by which other tabs learn of it, even those that were asleep. */
const MARK = 'cleared';

const markOnDevice = () => onDevice.read<string>(MARK) ?? '';

let knownMark: string | undefined;

function clearTab(): void {
  inTab.clear();
  tabSecrets.forget();
}

/** Empties this tab's storage if the data has been cleared since the tab last looked, and tells whether it was. */
function catchUpWithClearing(): boolean {
  const mark = markOnDevice();
  const wasCleared = mark !== '' && mark !== (knownMark ?? inTab.read(MARK) ?? mark);
  if (wasCleared) clearTab();
  knownMark = mark;
  inTab.write(MARK, mark);
  return wasCleared;
}

export function clearStorage(): void {
  onDevice.clear();
  clearTab();
  onDevice.write(MARK, newId());
  catchUpWithClearing();
}

const listeners = new Set<() => void>();

/** Calls back when another tab has cleared the data, until the returned function is called. */
export function onCleared(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** For when a page starts or wakes, and whenever another tab writes to the device. */
export function noticeClearing(): void {
  if (catchUpWithClearing()) for (const listener of listeners) listener();
}
