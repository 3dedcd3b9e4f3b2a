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
  constructor(private readonly area: 'localStorage' | 'sessionStorage') {}

  #keys(prefix: string): string[] {
    return tryStorage(() => Object.keys(window[this.area]))?.filter((key) => key.startsWith(prefix)) ?? [];
  }

  read(id: string): Draft | undefined {
    return tryStorage(() => {
      const { version, scenario, savedAt, isFromLink, fragment } = JSON.parse(
        window[this.area].getItem(DRAFT_PREFIX + id)!,
      );
      return version === 1
        ? { id, scenario: completeScenario(scenario), savedAt: Number(savedAt), isFromLink, fragment }
        : undefined;
    });
  }

  /** The newest first. */
  list(): Draft[] {
    return this.#keys(DRAFT_PREFIX)
      .flatMap((key) => this.read(key.slice(DRAFT_PREFIX.length)) ?? [])
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  write({ id, scenario, ...details }: Draft): boolean {
    const text = JSON.stringify({ version: 1, ...details, scenario: withoutDefaults(scenario) });
    return tryStorage(() => (window[this.area].setItem(DRAFT_PREFIX + id, text), true)) ?? false;
  }

  remove(id: string): void {
    tryStorage(() => window[this.area].removeItem(DRAFT_PREFIX + id));
  }

  /** Other sites may share the origin, so only our own keys go. */
  clear(): void {
    for (const key of this.#keys(STORAGE_PREFIX)) window[this.area].removeItem(key);
  }
}
