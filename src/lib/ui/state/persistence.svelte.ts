import { fromFragment, LinkError } from '../../scenario/link';
import { defaultScenario, type FullScenario } from '../../scenario/scenario';
import { EXAMPLE } from './example';
import type { Playground } from './playground.svelte';
import { DraftStore, type Draft } from './storage';

/** Safari refuses more than about 100 address changes in 10 seconds. */
const SAVE_DELAY_MS = 200;
/** Indenting a list or dict for the editor can make it hundreds of times as long. */
const MAX_INDENTED_SIZE = 20_000;

const lasting = new DraftStore('localStorage');
const thisTab = new DraftStore('sessionStorage');

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');
const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

function withCompactField(scenario: FullScenario): FullScenario {
  const json = typeof scenario.template === 'string' ? '' : JSON.stringify(scenario.template);
  if (json.length <= MAX_INDENTED_SIZE) return scenario;
  return { ...scenario, template: '', templateJson: scenario.templateJson ?? json };
}

/** Keeps the work in three places: this tab (whole), a lasting draft and the address bar (both without secrets). */
export class Persistence {
  isOpen = $state(false);
  linkProblem = $state<string>();
  /** Why the latest edit would not outlast the tab. */
  saveProblem = $state<'storage' | 'loading'>();

  #work: Omit<Draft, 'scenario'> = { id: newId(), savedAt: 0, isFromLink: false };
  #timer?: ReturnType<typeof setTimeout>;
  #outgoing?: typeof import('./outgoing');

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
    const own = thisTab.list().find((draft) => draft.fragment === fragment);
    if (own) return this.#open(own);
    if (!fragment) return this.openLatest();
    try {
      const scenario = await fromFragment(fragment);
      if (location.hash === fragment) this.start(withCompactField(scenario), true);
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
    const own = thisTab.read(draft.id);
    if (own?.savedAt === draft.savedAt) return this.#open(own);
    // Another tab has changed the draft since, and only the copy here has its secrets.
    if (own && (own.aheadAt || draft.scenario.withheld.length > 0))
      thisTab.write({ ...own, id: newId(), fragment: undefined, aheadAt: own.aheadAt ?? own.savedAt });
    this.#open(draft);
  }

  start(scenario: FullScenario, isFromLink = false): void {
    this.#open({ id: newId(), scenario, savedAt: 0, isFromLink });
  }

  /** The newest first, with those that only this tab could keep. */
  drafts(): Draft[] {
    this.flush();
    const drafts = [...lasting.list(), ...thisTab.list().filter(({ aheadAt }) => aheadAt)];
    const timeOf = ({ aheadAt, savedAt }: Draft) => aheadAt ?? savedAt;
    return Object.values(Object.fromEntries(drafts.map((draft) => [draft.id, draft]))).sort(
      (a, b) => timeOf(b) - timeOf(a),
    );
  }

  removeDraft(id: string): void {
    for (const store of [lasting, thisTab]) store.remove(id);
    if (this.saveProblem) this.#save();
  }

  clearAll(): void {
    this.flush();
    for (const store of [lasting, thisTab]) store.clear();
    this.saveProblem = undefined;
    this.#setAddress('');
    this.openLatest();
  }

  /** Saves any edit that is still waiting. */
  flush(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#save();
  }

  #save(): void {
    // If another tab has since changed the same draft, both go on as drafts of their own.
    const stored = lasting.read(this.#work.id);
    if (stored && stored.savedAt !== this.#work.savedAt) {
      thisTab.remove(this.#work.id);
      this.#work.id = newId();
    }
    const { id, isFromLink } = this.#work;
    const { scenario } = this.playground;
    const now = Date.now();
    const isLasting =
      this.#outgoing &&
      lasting.write({ id, isFromLink, savedAt: now, scenario: this.#outgoing.forLastingDraft(scenario) });
    Object.assign(this.#work, isLasting ? { savedAt: now, aheadAt: undefined } : { aheadAt: now });
    if (!this.#keepInTab(scenario) || isLasting === false) this.saveProblem = 'storage';
    else if (isLasting) this.saveProblem = undefined;
  }

  #keepInTab(scenario: FullScenario): boolean {
    if (thisTab.write({ ...this.#work, scenario })) return true;
    // Links that were only looked at make room.
    for (const { id, savedAt, aheadAt } of thisTab.list()) if (!savedAt && !aheadAt) thisTab.remove(id);
    return thisTab.write({ ...this.#work, scenario });
  }

  #open({ scenario, ...work }: Draft, updatesAddress = true): void {
    this.flush();
    this.#work = { ...work, fragment: location.hash };
    this.linkProblem = undefined;
    this.playground.open(scenario);
    this.isOpen = true;
    void this.playground
      .rendered()
      .then(afterPaint)
      .then(() => (updatesAddress ? this.#updateAddress() : this.#loadOutgoing()));
  }

  /** Until this has loaded, edits are kept in the tab only. */
  async #loadOutgoing(): Promise<void> {
    this.#outgoing ??= await import('./outgoing').catch(() => undefined);
    if (!this.#work.aheadAt) return;
    if (this.#outgoing) this.#save();
    else this.saveProblem ??= 'loading';
  }

  #setAddress(fragment: string): void {
    history.replaceState(history.state, '', location.pathname + location.search + fragment);
  }

  async #updateAddress(): Promise<void> {
    const { pathname } = location;
    await this.#loadOutgoing();
    await this.playground.rendered();
    const { scenario, reads } = this.playground;
    const written = (await this.#outgoing?.forAddressBar(scenario, reads)) ?? '';
    const work = this.#work;
    if (scenario !== this.playground.scenario || location.pathname !== pathname || location.hash !== work.fragment)
      return;
    // Someone's link stays in the address bar until it is edited, even if the page would not have written it.
    const isUntouchedLink = work.isFromLink && !work.savedAt && !work.aheadAt && this.#timer === undefined;
    if (written || !isUntouchedLink) this.#setAddress((work.fragment = written));
    // An address stands for one piece of work, or a reload could not tell which to open.
    for (const other of thisTab.list()) {
      if (other.id !== work.id && other.fragment === work.fragment) thisTab.write({ ...other, fragment: undefined });
    }
    this.#keepInTab(scenario);
  }
}
