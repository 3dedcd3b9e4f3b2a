import { FIELDS_WITH_SECRETS, splitSecrets, type SplitSecrets } from '../secret-boxes';
import { newId } from '../storage';
import { tabSecrets } from '../tab-secrets';
import type { Notes, Work } from '../work';
import { partsOf, type Part } from './parts';
import type { DraftStore } from './store';
import { revisionOf, titleOf, type Summary } from './summary';

/** One opening of a draft, which turns what is on screen into changes for the store. */
export class OpenDraft {
  id: string;
  isEdited: boolean;
  readonly isFromLink: boolean;
  /** The latest, whether stored or waiting. An example has none until it is edited. */
  revision?: string;
  /** Called when the draft goes on as a copy, because another tab has changed it. */
  onCopied?: () => void;

  readonly #writer = newId();
  #count = 0;
  #base?: string;
  /** The work as of `revision`, without the tab's secrets. */
  #onDevice?: Work;
  /** Each with the count of the change that touched it last. */
  readonly #unstored = new Map<string, { text: Part[1]; count: number }>();
  #split?: { of: Work; notes: Notes } & SplitSecrets;

  constructor(
    private readonly store: DraftStore,
    origin: { isFromLink: boolean } | { summary: Summary; work: Work },
  ) {
    const stored = 'summary' in origin ? origin : undefined;
    this.id = stored?.summary.id ?? newId();
    this.isEdited = stored?.summary.isEdited ?? false;
    this.isFromLink = ('summary' in origin ? origin.summary : origin).isFromLink;
    if (!stored) return;
    this.revision = this.#base = revisionOf(stored.summary);
    this.#onDevice = this.#forDevice(stored.work);
  }

  /** Hands the store whatever has changed. It costs as much as the changed parts, however large the draft is. */
  save(work: Work): void {
    const onDevice = this.#forDevice(work);
    const changed = partsOf(onDevice, this.#onDevice);
    if (changed.length === 0) return;
    this.#onDevice = onDevice;
    this.#count++;
    for (const [key, text] of changed) this.#unstored.set(key, { text, count: this.#count });
    const summary: Summary = {
      id: this.id,
      writer: this.#writer,
      count: this.#count,
      title: work.notes.folder?.name || work.scenario.dagPath || titleOf(work.scenario),
      airflow: work.scenario.airflow,
      savedAt: Date.now(),
      isFromLink: this.isFromLink,
      isEdited: this.isEdited,
    };
    this.revision = revisionOf(summary);
    this.store.stage({
      change: { summary, base: this.#base, parts: Array.from(this.#unstored, ([key, { text }]) => [key, text]) },
      whole: () => partsOf(onDevice),
      onSettled: (id) => id && this.#stored(summary, id),
    });
  }

  #stored(summary: Summary, id: string): void {
    this.#base = revisionOf(summary);
    for (const [key, { count }] of this.#unstored) if (count <= summary.count) this.#unstored.delete(key);
    if (id === this.id) return;
    tabSecrets.write(id, tabSecrets.read(this.id));
    this.id = id;
    this.onCopied?.();
  }

  /** Leaves the secrets with the tab, and gives the rest. */
  #forDevice(work: Work): Work {
    const { scenario, notes } = work;
    const last = this.#split?.of;
    if (
      !this.#split ||
      notes !== last?.notes ||
      FIELDS_WITH_SECRETS.some((field) => scenario[field] !== last.scenario[field])
    ) {
      const split = splitSecrets(scenario, notes);
      this.#split = { ...split, notes: { ...notes, ...split.notes }, of: work };
      tabSecrets.write(this.id, split.forTab);
    }
    return { scenario: { ...scenario, ...this.#split.blanked }, notes: this.#split.notes };
  }
}
