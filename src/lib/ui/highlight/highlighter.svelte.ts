import { getPlayground } from '../state/playground.svelte';

/** What tells the language of a text, besides the text itself. */
export interface Origin {
  /** The field or key that holds it. */
  name: string;
  /** The ending of its file, or what its operator or its type says that it is. */
  language?: string;
}

let loaded = $state.raw<typeof import('.')>();

/** For a component that shows code. Its text comes first, and the colours after the first output. */
export function useHighlighter(): { readonly loaded: typeof loaded } {
  const playground = getPlayground();
  $effect(() => {
    if (playground.hasPainted && !loaded) import('.').then((module) => (loaded = module), console.warn);
  });
  return {
    get loaded() {
      return loaded;
    },
  };
}

/** Any value but a string is shown as Python writes it. */
export const originOfValue = (type: string | undefined, name: string, language?: string): Origin => ({
  name,
  language: type === 'str' ? language : 'python',
});
