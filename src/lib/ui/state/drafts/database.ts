import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';
import type { Part } from './parts';
import { revisionOf, type Details, type Summary } from './summary';

// `docs/drafts.md` describes this format, which every later release must open.

interface Schema extends DBSchema {
  summaries: { key: string; value: Summary };
  parts: { key: [id: string, key: string]; value: string };
}

/** All that one opening of a draft has changed since it was last stored. Applying it twice does no harm. */
export interface Change {
  summary: Summary;
  /** The revision that it builds on. Without one, `parts` is the whole draft. */
  base?: string;
  parts: Part[];
}

const NAME = 'airflow-template-playground';
const STORES = ['summaries', 'parts'] as const;
/** Safari has been known never to answer. */
const PATIENCE_MS = 5000;
/** A page that is still there after this long is taken to stay. */
const LEAVING_MS = 2000;

type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, typeof STORES, Mode>;

let connection: Promise<IDBPDatabase<Schema>> | undefined;
let leaving: Promise<unknown> | undefined;

const answerTo = <Answer>(request: Promise<Answer>) =>
  new Promise<Answer>((resolve, reject) => {
    request.then(resolve, reject);
    setTimeout(() => reject(new Error('IndexedDB did not answer.')), PATIENCE_MS);
  });

function connect(): Promise<IDBPDatabase<Schema>> {
  const disconnect = () => (connection = undefined);
  const opening = openDB<Schema>(NAME, 1, {
    upgrade(database) {
      database.createObjectStore('summaries', { keyPath: 'id' });
      database.createObjectStore('parts');
    },
    blocking() {
      disconnect();
      void opening.then((database) => database.close());
    },
    terminated: disconnect,
  });
  return answerTo(opening);
}

/** Rejects where storage is blocked or full. */
async function transact<Mode extends IDBTransactionMode, Result>(
  mode: Mode,
  act: (transaction: Transaction<Mode>) => Promise<Result>,
): Promise<Result> {
  try {
    const connected = await (connection ??= connect());
    await leaving;
    const transaction = connected.transaction(STORES, mode);
    // Only its start is timed, since a large write may rightly take long.
    const started = answerTo(transaction.objectStore('summaries').getKey(''));
    const [result] = await Promise.all([act(transaction), started, transaction.done]);
    return result;
  } catch (error) {
    connection = undefined;
    throw error;
  }
}

/** IndexedDB sorts a list after every string. */
const allPartsOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

async function readParts(transaction: Transaction<'readonly' | 'readwrite'>, id: string): Promise<Part[]> {
  const parts = transaction.objectStore('parts');
  const [keys, texts] = await Promise.all([parts.getAllKeys(allPartsOf(id)), parts.getAll(allPartsOf(id))]);
  return keys.map(([, key], index) => [key, texts[index]]);
}

async function write(transaction: Transaction<'readwrite'>, summary: Summary, parts: Part[]): Promise<string> {
  const store = transaction.objectStore('parts');
  await Promise.all([
    transaction.objectStore('summaries').put(summary),
    ...parts.map(([key, text]) =>
      text === null ? store.delete([summary.id, key]) : store.put(text, [summary.id, key]),
    ),
  ]);
  return summary.id;
}

async function applyIn(transaction: Transaction<'readwrite'>, change: Change, whole?: () => Part[]): Promise<string> {
  const { summary, base, parts } = change;
  const summaries = transaction.objectStore('summaries');
  const stored = await summaries.get(summary.id);
  if (!stored) return write(transaction, summary, base && whole ? whole() : parts);
  const isOwn = stored.writer === summary.writer;
  if (isOwn && stored.count >= summary.count) return stored.id;
  if (isOwn || revisionOf(stored) === base)
    return write(transaction, { ...stored, ...summary, deletedAt: undefined }, parts);

  // Another tab has changed the draft since, so both go on as drafts of their own.
  const copy = { ...summary, id: `${summary.id}-${summary.writer}`, name: stored.name, isCopy: true };
  if (await summaries.getKey(copy.id)) return applyIn(transaction, { ...change, summary: copy }, whole);
  const underneath = base && !whole ? await readParts(transaction, stored.id) : [];
  return write(transaction, copy, whole?.() ?? [...underneath, ...parts]);
}

export const database = {
  /** In WebKit, a transaction that the page's end cuts off blocks those of every later page. */
  holdWhileLeaving(): void {
    leaving = new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
  },

  list: () => transact('readonly', (transaction) => transaction.objectStore('summaries').getAll()),

  read: (id: string) =>
    transact('readonly', async (transaction) => ({
      summary: await transaction.objectStore('summaries').get(id),
      parts: await readParts(transaction, id),
    })),

  /** Gives the id under which the change was stored. `whole` serves if the draft has to be written anew. */
  apply: (change: Change, whole?: () => Part[]) =>
    transact('readwrite', (transaction) => applyIn(transaction, change, whole)),

  amend: (id: string, details: Details) =>
    transact('readwrite', async (transaction) => {
      const stored = await transaction.objectStore('summaries').get(id);
      if (stored) await write(transaction, { ...stored, ...details }, []);
    }),

  remove: (id: string) =>
    transact('readwrite', (transaction) =>
      Promise.all([
        transaction.objectStore('summaries').delete(id),
        transaction.objectStore('parts').delete(allPartsOf(id)),
      ]),
    ),

  clear: () =>
    transact('readwrite', (transaction) => Promise.all(STORES.map((store) => transaction.objectStore(store).clear()))),
};
