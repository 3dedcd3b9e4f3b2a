import type { TabSecrets } from './secret-boxes';
import { inTab } from './storage';

/** The secrets of each draft and lesson that this tab has had open. They outlast a reload, but not the tab. */
class SecretsOfTab {
  /** For where the browser will not store them. */
  readonly #inPage = new Map<string, TabSecrets>();

  read(owner: string): TabSecrets {
    return this.#inPage.get(owner) ?? inTab.read(`secrets:${owner}`) ?? {};
  }

  write(owner: string, secrets: TabSecrets): void {
    if (this.#inPage.get(owner) === secrets) return;
    this.#inPage.set(owner, secrets);
    // An older secret must not come back in place of one that did not fit.
    inTab.remove(`secrets:${owner}`);
    if (Object.keys(secrets).length > 0) inTab.write(`secrets:${owner}`, secrets);
  }

  forget(): void {
    this.#inPage.clear();
  }
}

export const tabSecrets = new SecretsOfTab();
