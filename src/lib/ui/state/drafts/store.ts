import { onDevice } from '../storage';
import { database, type Change } from './database';
import type { Part } from './parts';
import type { Details, Summary } from './summary';

const JOURNAL = 'journal:';
const KEEP_DELETED_MS = 7 * 24 * 60 * 60 * 1000;

/** A change that IndexedDB does not have yet. */
export interface Pending {
  change: Change;
  whole?: () => Part[];
  /** Called with the draft's id once the change is stored, and with none if it is dropped. */
  onSettled?: (id?: string) => void;
}

const sizeOf = ({ parts }: Change) => parts.reduce((size, [key, text]) => size + key.length + (text?.length ?? 0), 0);

/**
 * The drafts on this device. IndexedDB cannot finish a write as a tab closes, so each change also goes at once to a
 * journal in `localStorage`, and whichever tab finds it there applies it.
 */
export class DraftStore {
  /** By writer. They stay for as long as IndexedDB refuses them, and are read as if it had not. */
  readonly #pending = new Map<string, Pending>();
  readonly #amendments = new Map<string, Details>();
  #committing: Promise<unknown> = Promise.resolve();

  stage(pending: Pending): void {
    this.#pending.set(pending.change.summary.writer, pending);
  }

  /** Writes the waiting changes to the journal, and tells whether all of them are in it. */
  journal(maxSize: number): boolean {
    return [...this.#pending]
      .map(([writer, { change }]) => sizeOf(change) <= maxSize && onDevice.write(JOURNAL + writer, change))
      .every(Boolean);
  }

  /** Moves all that waits into IndexedDB, and tells whether it took all. */
  commit(): Promise<boolean> {
    const committed = this.#committing.then(() => this.#commit());
    this.#committing = committed;
    return committed;
  }

  /** The newest first, with those that were deleted lately. It reads no draft's contents. */
  async list(): Promise<Summary[]> {
    await this.commit();
    const summaries = new Map((await database.list().catch(() => [])).map((summary) => [summary.id, summary]));
    for (const { change } of this.#waiting())
      summaries.set(change.summary.id, { ...summaries.get(change.summary.id), ...change.summary });
    const all = [...summaries.values()].map((summary) => ({ ...summary, ...this.#amendments.get(summary.id) }));
    const isExpired = ({ deletedAt = Infinity }: Summary) => deletedAt < Date.now() - KEEP_DELETED_MS;
    for (const { id } of all.filter(isExpired)) await this.remove(id);
    return all.filter((summary) => !isExpired(summary)).sort((a, b) => b.savedAt - a.savedAt);
  }

  async read(id: string): Promise<{ summary: Summary; parts: Part[] } | undefined> {
    await this.commit();
    let { summary, parts } = await database.read(id).catch(() => ({ summary: undefined, parts: [] as Part[] }));
    for (const { change, whole } of this.#waiting().filter(({ change }) => change.summary.id === id)) {
      // A change alone is not the draft that it builds on.
      if (change.base && !summary && !whole) continue;
      summary = { ...summary, ...change.summary };
      parts = whole?.() ?? [...parts, ...change.parts];
    }
    return summary && { summary: { ...summary, ...this.#amendments.get(id) }, parts };
  }

  async amend(id: string, details: Details): Promise<void> {
    this.#amendments.set(id, { ...this.#amendments.get(id), ...details });
    await this.commit();
  }

  /** For good. */
  async remove(id: string): Promise<void> {
    for (const pending of this.#waiting()) if (pending.change.summary.id === id) this.#settle(pending);
    this.#amendments.delete(id);
    await database.remove(id).catch(console.warn);
  }

  /** Drops what this page has not yet stored. */
  forget(): void {
    this.#pending.clear();
    this.#amendments.clear();
  }

  async clear(): Promise<void> {
    this.forget();
    await this.#committing;
    await database.clear().catch(console.warn);
  }

  /** This page's changes and those that any other left in the journal, the oldest first. */
  #waiting(): Pending[] {
    const left = onDevice
      .keys(JOURNAL)
      .filter((key) => !this.#pending.has(key.slice(JOURNAL.length)))
      .flatMap((key) => onDevice.read<Change>(key) ?? [])
      .filter((change) => change.summary && change.parts)
      .map((change) => ({ change }));
    return [...left, ...this.#pending.values()].sort((a, b) => a.change.summary.savedAt - b.change.summary.savedAt);
  }

  #settle(pending: Pending, id?: string): void {
    const { writer, count } = pending.change.summary;
    if (this.#pending.get(writer) === pending) this.#pending.delete(writer);
    if ((onDevice.read<Change>(JOURNAL + writer)?.summary.count ?? 0) <= count) onDevice.remove(JOURNAL + writer);
    pending.onSettled?.(id);
  }

  async #commit(): Promise<boolean> {
    const refused = new Set<string>();
    for (const pending of this.#waiting()) {
      const { id } = pending.change.summary;
      // A draft's later changes build on its earlier ones, but one that is too large must not hold up other drafts.
      const storedAs = refused.has(id)
        ? undefined
        : await database.apply(pending.change, pending.whole).catch(console.warn);
      if (storedAs) this.#settle(pending, storedAs);
      else refused.add(id);
    }
    for (const [id, details] of [...this.#amendments]) {
      if (refused.has(id)) continue;
      await database.amend(id, details).then(() => {
        if (this.#amendments.get(id) === details) this.#amendments.delete(id);
      }, console.warn);
    }
    return refused.size === 0;
  }
}
