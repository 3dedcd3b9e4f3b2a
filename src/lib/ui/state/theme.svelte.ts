import { MediaQuery } from 'svelte/reactivity';
import { STORAGE_PREFIX, tryStorage } from './storage';

const KEY = `${STORAGE_PREFIX}theme`;

/** Light or dark: the system's choice, until the user picks the other. */
class Theme {
  readonly #systemIsDark = new MediaQuery('prefers-color-scheme: dark');
  #chosen = $state(tryStorage(() => localStorage.getItem(KEY)));

  get isDark(): boolean {
    return this.#chosen ? this.#chosen === 'dark' : this.#systemIsDark.current;
  }

  toggle(): void {
    const chosen = this.isDark !== this.#systemIsDark.current ? null : this.isDark ? 'light' : 'dark';
    this.#chosen = chosen;
    tryStorage(() => (chosen ? localStorage.setItem(KEY, chosen) : localStorage.removeItem(KEY)));
  }
}

export const theme = new Theme();
