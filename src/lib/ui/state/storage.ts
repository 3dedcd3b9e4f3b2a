import { withoutDefaults, type FullScenario } from '../../scenario/scenario';
import { completeScenario } from '../../scenario/schema';

export const STORAGE_PREFIX = 'airflow-template-playground:';
const DRAFT_PREFIX = `${STORAGE_PREFIX}draft:`;

export interface Draft {
  id: string;
  scenario: FullScenario;
  /** Milliseconds since 1970; 0 for work that has not been edited. */
  savedAt: number;
  /** Whether it began as a link, and so is not what a bare address opens. */
  isFromLink: boolean;
  /** In a tab's own copy: the address that stands for it. */
  fragment?: string;
  /** In a tab's own copy: when it was changed, if the lasting draft does not have that change. */
  aheadAt?: number;
}

/** Browsers throw when storage is blocked or full, and then there is nothing to read and no way to write. */
export function tryStorage<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export class DraftStore {
  /** What the browser would not store, for as long as the page is open. */
  readonly #refused = new Map<string, Draft>();

  constructor(private readonly area: 'localStorage' | 'sessionStorage') {}

  #keys(prefix: string): string[] {
    return tryStorage(() => Object.keys(window[this.area]))?.filter((key) => key.startsWith(prefix)) ?? [];
  }

  read(id: string): Draft | undefined {
    return (
      this.#refused.get(id) ??
      tryStorage(() => {
        const { version, scenario, savedAt, isFromLink, fragment, aheadAt } = JSON.parse(
          window[this.area].getItem(DRAFT_PREFIX + id)!,
        );
        return version === 1
          ? { id, scenario: completeScenario(scenario), savedAt: Number(savedAt), isFromLink, fragment, aheadAt }
          : undefined;
      })
    );
  }

  list(): Draft[] {
    const ids = this.#keys(DRAFT_PREFIX).map((key) => key.slice(DRAFT_PREFIX.length));
    return [...new Set([...ids, ...this.#refused.keys()])].flatMap((id) => this.read(id) ?? []);
  }

  #store({ id, scenario, ...details }: Draft): boolean {
    const text = JSON.stringify({ version: 1, ...details, scenario: withoutDefaults(scenario) });
    return tryStorage(() => (window[this.area].setItem(DRAFT_PREFIX + id, text), true)) ?? false;
  }

  write(draft: Draft): boolean {
    this.#refused.delete(draft.id);
    if (this.#store(draft)) return true;
    // The older copy that remains must not be what a reload opens.
    const older = this.read(draft.id);
    if (older?.fragment !== undefined) this.#store({ ...older, fragment: undefined });
    if (this.area === 'sessionStorage') this.#refused.set(draft.id, draft);
    return false;
  }

  remove(id: string): void {
    this.#refused.delete(id);
    tryStorage(() => window[this.area].removeItem(DRAFT_PREFIX + id));
  }

  /** Other sites may share the origin, so only our own keys go. */
  clear(): void {
    this.#refused.clear();
    for (const key of this.#keys(STORAGE_PREFIX)) window[this.area].removeItem(key);
  }
}
