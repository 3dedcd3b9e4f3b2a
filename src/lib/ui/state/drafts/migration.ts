import { type FullScenario, type Scenario } from '../../../scenario/scenario';
import { completeScenario } from '../../../scenario/schema';
import { filledBoxes, splitSecrets } from '../secret-boxes';
import { inTab, onDevice, tryStorage } from '../storage';
import { tabSecrets } from '../tab-secrets';
import { partsOf } from './parts';
import type { DraftStore } from './store';
import { titleOf } from './summary';

/** Format 1 kept a draft with placeholders in `localStorage`, and a whole copy in the tab's `sessionStorage`. */
interface Format1 {
  version: 1;
  scenario: Scenario;
  /** 0 for work that was never edited. */
  savedAt: number;
  isFromLink: boolean;
  /** In the tab's copy: the address that stood for it. */
  fragment?: string;
  /** In the tab's copy: when it was changed, if the lasting draft lacks that change. */
  aheadAt?: number;
}

const PREFIX = 'draft:';
/** Which boxes a migrated draft had on the device, for a tab that brings its own copy later. */
const KEPT = 'kept:';

function read(area: typeof onDevice, key: string): (Format1 & { scenario: FullScenario }) | undefined {
  const stored = area.read<Format1>(key);
  if (stored?.version !== 1) return undefined;
  return tryStorage(() => ({ ...stored, scenario: completeScenario(stored.scenario) }));
}

/**
 * Hands the store the drafts of format 1, whose keys go once it has them. Gives the id of the one that this tab had
 * open at `fragment`, if any.
 */
export function migrateDrafts(store: DraftStore, fragment: string): string | undefined {
  let openId: string | undefined;
  for (const area of [onDevice, inTab]) {
    for (const key of area.keys(PREFIX)) {
      const draft = read(area, key);
      if (!draft) continue;
      const { scenario, savedAt, aheadAt, isFromLink } = draft;
      const isEdited = !!(aheadAt ?? savedAt);
      if (!isEdited && !isFromLink) {
        area.remove(key);
        continue;
      }
      const lasting = area === onDevice ? draft : read(onDevice, key);
      // A tab's copy of the same save takes the place of the lasting one, even if another tab has migrated that.
      // Any other is a draft of its own.
      const isApart = !!aheadAt || (!!lasting && lasting.savedAt !== savedAt);
      const id = key.slice(PREFIX.length) + (isApart ? `-${aheadAt ?? savedAt}` : '');
      // What was on the device stays there, even under a name that marks a secret today.
      const kept = lasting
        ? filledBoxes(lasting.scenario).map((box) => box.id)
        : (onDevice.read<string[]>(KEPT + key) ?? []);
      const { blanked, notes, forTab } = splitSecrets(scenario, { kept, toFill: {} });
      if (area === inTab) tabSecrets.write(id, forTab);
      if (draft.fragment === fragment) openId = id;
      store.stage({
        change: {
          summary: {
            id,
            writer: `${id}-${savedAt}`,
            count: area === onDevice ? 1 : 2,
            title: titleOf(scenario),
            airflow: scenario.airflow,
            savedAt: (aheadAt ?? Number(savedAt)) || Date.now(),
            isFromLink,
            isEdited,
          },
          parts: partsOf({ scenario: { ...scenario, ...blanked }, notes }),
        },
        onSettled(storedAs = id) {
          if (area === inTab) tabSecrets.write(storedAs, forTab);
          if (kept.length > 0) onDevice.write(KEPT + key, kept);
          area.remove(key);
          if (!isApart && lasting) onDevice.remove(key);
        },
      });
    }
  }
  return openId;
}
