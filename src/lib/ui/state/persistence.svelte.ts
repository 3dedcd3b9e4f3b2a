import { fromFragment, LinkError, toFragment } from '../../scenario/link';
import { defaultScenario, type FullScenario } from '../../scenario/scenario';
import { withholdSecrets } from '../../scenario/secrets';
import { shareable } from '../../scenario/shareable';
import { EXAMPLE } from './example';
import type { Playground } from './playground.svelte';
import { DraftStore, type Draft } from './storage';

/** Safari refuses more than about 100 address changes in 10 seconds. */
const SAVE_DELAY_MS = 200;
/** Chromium drops addresses longer than 2 MB. */
const MAX_FRAGMENT_LENGTH = 1_000_000;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** Keeps the work in three places: this tab (whole), a lasting draft and the address bar (both without secrets). */
export class Persistence {
  isOpen = $state(false);
  linkProblem = $state<string>();
  cannotSave = $state(false);

  readonly #lasting = new DraftStore('localStorage');
  readonly #thisTab = new DraftStore('sessionStorage');
  #work: Omit<Draft, 'scenario'> = { id: newId(), savedAt: 0, isFromLink: false };
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly playground: Playground) {
    playground.onEdit = () => {
      this.linkProblem = undefined;
      this.#timer ??= setTimeout(() => {
        this.flush();
        void this.#updateAddress();
      }, SAVE_DELAY_MS);
    };
  }

  get currentId(): string {
    return this.#work.id;
  }

  /** In order: this tab's own work at this address, the link, the latest draft, the example. */
  async openAddress(): Promise<void> {
    this.flush();
    const fragment = location.hash;
    const own = this.#thisTab.list().find((draft) => draft.fragment === fragment);
    if (own) return this.#open(own);
    if (!fragment) return this.openLatest();
    try {
      const scenario = await fromFragment(fragment);
      if (location.hash === fragment) this.start(scenario, true);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.#open({ id: newId(), scenario: defaultScenario(), savedAt: 0, isFromLink: true }, false);
      this.linkProblem = error.message;
    }
  }

  openLatest(): void {
    const drafts = this.drafts();
    const latest = drafts.find(({ isFromLink }) => !isFromLink) ?? drafts[0];
    if (latest) this.openDraft(latest);
    else this.#open({ id: newId(), scenario: EXAMPLE, savedAt: 0, isFromLink: false }, location.hash !== '');
  }

  openDraft(draft: Draft): void {
    const withSecrets = this.#thisTab.read(draft.id);
    this.#open(withSecrets?.savedAt === draft.savedAt ? withSecrets : draft);
  }

  start(scenario: FullScenario, isFromLink = false): void {
    this.#open({ id: newId(), scenario, savedAt: 0, isFromLink });
  }

  drafts(): Draft[] {
    this.flush();
    return this.#lasting.list();
  }

  removeDraft(id: string): void {
    for (const store of [this.#lasting, this.#thisTab]) store.remove(id);
  }

  clearAll(): void {
    this.flush();
    for (const store of [this.#lasting, this.#thisTab]) store.clear();
    this.#setAddress('');
    this.openLatest();
  }

  /** Saves any edit that is still waiting. */
  flush(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    // If another tab has since changed the same draft, both go on as drafts of their own.
    const stored = this.#lasting.read(this.#work.id);
    if (stored && stored.savedAt !== this.#work.savedAt) {
      this.#thisTab.remove(this.#work.id);
      this.#work.id = newId();
    }
    const { scenario } = this.playground;
    const savedAt = Date.now();
    const isSaved = this.#lasting.write({
      ...this.#work,
      savedAt,
      fragment: undefined,
      scenario: withholdSecrets(scenario).scenario,
    });
    if (isSaved) this.#work.savedAt = savedAt;
    this.cannotSave = !this.#thisTab.write({ ...this.#work, scenario }) || !isSaved;
  }

  #open({ scenario, ...work }: Draft, updatesAddress = true): void {
    this.flush();
    this.#work = { ...work, fragment: location.hash };
    this.linkProblem = undefined;
    this.playground.open(scenario);
    this.isOpen = true;
    if (updatesAddress) void this.#updateAddress();
  }

  #setAddress(fragment: string): void {
    history.replaceState(history.state, '', location.pathname + location.search + fragment);
  }

  async #updateAddress(): Promise<void> {
    await this.playground.rendered();
    const { scenario, reads } = this.playground;
    // Python may hold secrets that no rule can find, so then only Share makes a link.
    const written =
      scenario.python || scenario.dagFile ? '' : await toFragment(shareable(scenario, reads).scenario).catch(() => '');
    if (scenario !== this.playground.scenario || location.hash !== this.#work.fragment) return;
    this.#work.fragment = written.length > MAX_FRAGMENT_LENGTH ? '' : written;
    this.#setAddress(this.#work.fragment);
    // An address stands for one piece of work, or a reload could not tell which to open.
    for (const other of this.#thisTab.list()) {
      if (other.id !== this.#work.id && other.fragment === this.#work.fragment)
        this.#thisTab.write({ ...other, fragment: undefined });
    }
    this.#thisTab.write({ ...this.#work, scenario });
  }
}
