import { fromFragment, LinkError } from '../../scenario/link';
import { defaultScenario, ScenarioError, type FullScenario } from '../../scenario/scenario';
import { clearStorage } from './clearing';
import { fragmentNaming, idNamedBy, lastVisit, setAddress, type Visit } from './drafts/address';
import { database } from './drafts/database';
import { migrateDrafts } from './drafts/migration';
import { OpenDraft } from './drafts/open-draft';
import { workFrom } from './drafts/parts';
import { DraftStore } from './drafts/store';
import { revisionOf, type Summary } from './drafts/summary';
import { EXAMPLE } from './example';
import type { Playground } from './playground.svelte';
import { withTabSecrets } from './secret-boxes';
import { tabSecrets } from './tab-secrets';
import { noNotes, type Work } from './work';

/** Safari refuses more than about 100 address changes in 10 seconds. */
const SAVE_DELAY_MS = 200;
/** A larger change would slow each key, so it goes to the journal only as the page is left. */
const JOURNAL_SIZE_WHILE_TYPING = 200_000;
/** About all that `localStorage` holds. */
const MAX_JOURNAL_SIZE = 5_000_000;
/** Indenting a list or dict for the editor can make it hundreds of times as long. */
const MAX_INDENTED_SIZE = 20_000;

const NO_SUCH_DRAFT =
  'It names a draft that this browser does not have. A draft stays where it was written, so ask for the link that Share gives.';

const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

const fingerprintOf = (fragment: string) =>
  import('./drafts/fingerprint').then(
    (loaded) => loaded.fingerprintOf(fragment),
    () => undefined,
  );

function withCompactField(scenario: FullScenario): FullScenario {
  const json = typeof scenario.template === 'string' ? '' : JSON.stringify(scenario.template);
  if (json.length <= MAX_INDENTED_SIZE) return scenario;
  return { ...scenario, template: '', templateJson: scenario.templateJson ?? json };
}

/** Whether opening something adds an entry to the tab's history, as a choice on the page does. */
type Entry = 'pushState' | 'replaceState';

/** Decides which draft is open, and keeps it and the address bar in step with the screen. */
export class Persistence {
  readonly store = new DraftStore();
  isOpen = $state(false);
  currentId = $state<string>();
  linkProblem = $state<string>();
  /** Whether the browser has refused to store the latest edit anywhere. */
  cannotSave = $state(false);
  /** What another tab has done to the work here. */
  otherTabHas = $state<'changed' | 'cleared'>();

  #draft!: OpenDraft;
  #isCommitDue = false;
  /** The draft's revision when the page was last asked to unload. */
  #leftAt?: string;
  /** Counts the requests to open something, so that a slow one gives way to a later one. */
  #requests = 0;
  /** Counts the links asked for. The worker drops a job for a later one, and that must not read as having no link. */
  #linksAsked = 0;

  constructor(private readonly playground: Playground) {
    playground.onNewDraft = (done, scenario, notes) =>
      this.#leave(done, () => {
        this.#show(new OpenDraft(this.store, { isFromLink: false }), { scenario, notes: { ...noNotes(), ...notes } });
        this.#draft.isEdited = true;
        this.#save();
        this.#enter('pushState');
        void this.commit();
      });
    playground.onEdit = () => {
      this.linkProblem = undefined;
      const isNew = !this.#draft.revision;
      this.#draft.isEdited = true;
      this.#save();
      if (isNew) this.#setAddress(location.hash);
      if (this.#isCommitDue) return;
      this.#isCommitDue = true;
      setTimeout(() => {
        this.#isCommitDue = false;
        void this.commit();
        void this.#updateAddress();
      }, SAVE_DELAY_MS);
    };
  }

  async openFirstAddress(visit?: Visit): Promise<void> {
    const id = migrateDrafts(this.store, location.hash);
    await this.openAddress(id ? { id } : visit);
  }

  /** In order: what was open at this entry of the history, what the address holds or names, and the latest draft. */
  async openAddress(visit?: Visit): Promise<void> {
    const fragment = location.hash;
    const named = idNamedBy(fragment);
    if (visit && (await this.#revisit(visit, 'replaceState'))) return;
    if (named !== undefined) {
      if (!(await this.#revisit({ id: named }, 'replaceState'))) this.#refuse(NO_SUCH_DRAFT);
    } else if (fragment) await this.#openLink(fragment);
    else {
      const last = lastVisit();
      if (!last || !(await this.#revisit(last, 'replaceState'))) await this.openLatest();
    }
  }

  async openLatest(): Promise<void> {
    const request = ++this.#requests;
    const drafts = (await this.store.list()).filter(({ deletedAt }) => !deletedAt);
    if (request !== this.#requests) return;
    const latest = drafts.find(({ isFromLink }) => !isFromLink) ?? drafts[0];
    if (!latest || !(await this.#revisit(latest, 'replaceState'))) this.start(EXAMPLE, 'replaceState');
  }

  async openDraft(id: string): Promise<void> {
    await this.#revisit({ id }, id === this.#draft.id ? 'replaceState' : 'pushState');
  }

  /** Opens a scenario that becomes a draft with its first edit. */
  start(scenario: FullScenario, entry: Entry = 'pushState'): void {
    this.#show(new OpenDraft(this.store, { isFromLink: false }), { scenario, notes: noNotes() });
    this.#enter(entry);
  }

  startExample(title: string, scenario: FullScenario): void {
    this.#leave(`Opened “${title}”.`, () => this.start(scenario));
  }

  /** Opens something else, with an Undo that leads back to what was open. */
  #leave(done: string, open: () => void): void {
    const { history } = this.playground;
    const { steps } = history;
    this.flush();
    const before = this.#visit();
    open();
    const opened = this.#draft;
    const undo = async () => {
      await this.#revisit(before, 'pushState');
      history.reset(steps);
      if (!opened.isEdited) await this.store.remove(opened.id);
    };
    history.add({ done, undo: () => void undo() });
  }

  async deleteDraft(id: string): Promise<void> {
    await this.store.amend(id, { deletedAt: Date.now() });
    if (id === this.#draft.id) await this.openLatest();
  }

  async commit(): Promise<void> {
    this.cannotSave = !(await this.store.commit()) && !this.store.journal(MAX_JOURNAL_SIZE);
  }

  /** For when the page is hidden or left. Tells whether every edit would outlast it. */
  flush(): boolean {
    if (!this.isOpen) return true;
    if (this.#draft.isFromLink && !this.#draft.revision) this.#save();
    const isSafe = this.store.journal(MAX_JOURNAL_SIZE);
    if (!isSafe) void this.commit();
    return isSafe;
  }

  /** Tells what `flush` does. */
  prepareToLeave(): boolean {
    const isSafe = this.flush();
    if (isSafe) database.holdWhileLeaving();
    // WebKit forgets which draft was open if the address changes during a reload, so it stays until the next edit.
    if (this.isOpen) this.#leftAt = this.#draft.revision;
    return isSafe;
  }

  async clearAll(): Promise<void> {
    clearStorage();
    this.#startAfresh();
    await this.store.clear();
  }

  followClearing(): void {
    this.#startAfresh();
    this.otherTabHas = 'cleared';
  }

  #startAfresh(): void {
    this.start(EXAMPLE, 'replaceState');
    this.store.forget();
    this.cannotSave = false;
  }

  #save(): void {
    this.#draft.save(this.playground.work);
    // What the journal does not hold cannot wait for a pause in typing.
    if (!this.store.journal(JOURNAL_SIZE_WHILE_TYPING)) void this.commit();
  }

  /** Tells whether the matter is settled, which it is not if the draft is gone. */
  async #revisit({ id, example }: Visit, entry: Entry): Promise<boolean> {
    if (example) {
      this.start(example, entry);
      return true;
    }
    const request = ++this.#requests;
    const stored = await this.store.read(id);
    if (request !== this.#requests) return true;
    if (!stored) return false;
    const { summary, parts } = stored;
    try {
      const { scenario, notes } = workFrom(parts);
      const work = { scenario: withTabSecrets(scenario, tabSecrets.read(id)), notes };
      this.#show(new OpenDraft(this.store, { summary, work }), work);
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      this.#refuse(`A newer playground seems to have saved this draft; reload the page. ${error.message}`);
      return true;
    }
    if (summary.deletedAt) void this.store.amend(id, { deletedAt: undefined });
    this.#enter(entry);
    void this.commit();
    return true;
  }

  /** Shows the link at once, and only then looks whether a draft stands behind it. */
  async #openLink(fragment: string): Promise<void> {
    const request = ++this.#requests;
    const scenario = await fromFragment(fragment).catch((error) => {
      if (error instanceof LinkError) return error;
      throw error;
    });
    if (request !== this.#requests) return;
    if (scenario instanceof LinkError) return this.#refuse(scenario.message);
    const draft = new OpenDraft(this.store, { isFromLink: true });
    this.#show(draft, { scenario: withCompactField(scenario), notes: noNotes() });
    this.#setAddress(fragment);
    const { work } = this.playground;
    await this.playground.rendered().then(afterPaint);
    await this.#keepLink(draft, work, fragment);
  }

  /** Keeps a link that has been opened, even if it has been left since, unless a draft already stands behind it. */
  async #keepLink(draft: OpenDraft, work: Work, fragment: string): Promise<void> {
    const fingerprint = await fingerprintOf(fragment);
    const standsBehind = (summary: Summary) =>
      !summary.deletedAt && summary.link?.revision === revisionOf(summary) && summary.link.fingerprint === fingerprint;
    const known = (await this.store.list()).find(standsBehind);
    if (draft.isEdited) return;
    if (!known) {
      draft.save(work);
      await this.#noteLink(draft, fragment);
    } else if (draft === this.#draft) {
      // An edited draft may hold more than its address does. One that was only opened is this very link.
      if (known.isEdited) await this.#revisit(known, 'replaceState');
      else this.#adopt(new OpenDraft(this.store, { summary: known, work }));
      if (draft.revision && !draft.isEdited) await this.store.remove(draft.id);
    }
    await this.commit();
    await this.#updateAddress();
  }

  #refuse(problem: string): void {
    this.#show(new OpenDraft(this.store, { isFromLink: false }), { scenario: defaultScenario(), notes: noNotes() });
    this.linkProblem = problem;
  }

  #show(draft: OpenDraft, work: Work): void {
    this.#requests++;
    this.linkProblem = this.otherTabHas = undefined;
    this.playground.open(work.scenario, work.notes);
    this.#adopt(draft);
    this.isOpen = true;
  }

  #adopt(draft: OpenDraft): void {
    this.#draft = draft;
    this.currentId = draft.id;
    draft.onCopied = () => {
      if (draft !== this.#draft) return;
      this.currentId = draft.id;
      this.otherTabHas = 'changed';
      this.#setAddress(fragmentNaming(draft.id));
      void this.#updateAddress();
    };
  }

  #visit(): Visit {
    const { id, revision, isFromLink } = this.#draft;
    return { id, example: revision || isFromLink ? undefined : this.playground.scenario };
  }

  #setAddress(fragment: string, entry: Entry = 'replaceState'): void {
    setAddress(fragment, this.#visit(), entry);
  }

  /** Gives what has just been opened its entry in the history, and in time its link. */
  #enter(entry: Entry): void {
    this.#setAddress(this.#draft.revision ? fragmentNaming(this.#draft.id) : '', entry);
    void this.playground
      .rendered()
      .then(afterPaint)
      .then(() => this.#updateAddress());
  }

  /** Lets a bookmark of the link lead to the draft, for as long as that stays as it is. */
  async #noteLink({ id, revision }: OpenDraft, fragment: string): Promise<void> {
    const fingerprint = await fingerprintOf(fragment);
    if (revision && fingerprint) await this.store.amend(id, { link: { fingerprint, revision } });
  }

  async #updateAddress(): Promise<void> {
    const draft = this.#draft;
    const { href } = location;
    const outgoing = await import('./outgoing').catch(console.warn);
    await this.playground.rendered();
    const hasMovedOn = () => draft !== this.#draft || location.href !== href;
    if (hasMovedOn()) return;
    const { scenario, reads } = this.playground;
    const asked = ++this.#linksAsked;
    const link = await outgoing?.forAddressBar(scenario, reads);
    if (hasMovedOn() || asked !== this.#linksAsked || scenario !== this.playground.scenario) return;
    if (this.linkProblem || (this.#leftAt && this.#leftAt === draft.revision)) return;
    const isOnlyOpened = draft.isFromLink && !draft.isEdited;
    const holdsLink = location.hash !== '' && idNamedBy(location.hash) === undefined;
    // Someone's link stays as they wrote it, unless it holds what the address bar should not and a draft has it.
    if (isOnlyOpened && holdsLink && (link || this.cannotSave)) return this.#setAddress(location.hash);
    if (!link && !draft.revision) {
      this.#save();
      void this.commit();
    }
    this.#setAddress(link || fragmentNaming(draft.id));
    if (link && !isOnlyOpened) await this.#noteLink(draft, link);
  }
}
