export const STORAGE_PREFIX = 'airflow-template-playground:';

/** Browsers throw when storage is blocked or full, and then there is nothing to read and no way to write. */
export function tryStorage<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Our own keys in one of the browser's synchronous stores, with values as JSON. Other sites may share the origin. */
class StorageArea {
  constructor(private readonly area: 'localStorage' | 'sessionStorage') {}

  keys(prefix = ''): string[] {
    return (tryStorage(() => Object.keys(window[this.area])) ?? [])
      .filter((key) => key.startsWith(STORAGE_PREFIX + prefix))
      .map((key) => key.slice(STORAGE_PREFIX.length));
  }

  read<T>(key: string): T | undefined {
    return tryStorage(() => JSON.parse(window[this.area].getItem(STORAGE_PREFIX + key) ?? '') ?? undefined);
  }

  /** Whether the browser took it. */
  write(key: string, value: unknown): boolean {
    return (
      tryStorage(() => {
        window[this.area].setItem(STORAGE_PREFIX + key, JSON.stringify(value));
        return true;
      }) ?? false
    );
  }

  remove(key: string): void {
    tryStorage(() => window[this.area].removeItem(STORAGE_PREFIX + key));
  }

  clear(): void {
    for (const key of this.keys()) this.remove(key);
  }
}

export const onDevice = new StorageArea('localStorage');
export const inTab = new StorageArea('sessionStorage');

export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('');
