import { withEarlyStart } from './scripts/early-start.js';
import adapter from './scripts/offline-adapter.js';

/** @type {import('@sveltejs/kit').Config} */
export default {
  compilerOptions: {
    runes: true,
    discloseVersion: false,
    // SvelteKit 2 generates its root component with a tag that Svelte has since deprecated.
    warningFilter: ({ code, filename }) => !(code === 'const_tag_deprecated' && filename?.includes('.svelte-kit')),
  },
  kit: {
    adapter: withEarlyStart(adapter()),
    // Those of the first output are small, and would each take a request.
    inlineStyleThreshold: 10_000,
    // The layout registers it, after the first output and never in an embed.
    serviceWorker: { register: false },
    csp: {
      mode: 'hash',
      directives: {
        'default-src': ['none'],
        'script-src': ['self'],
        'worker-src': ['self'],
        // Monaco writes its styles inline.
        'style-src': ['self', 'unsafe-inline'],
        'font-src': ['self'],
        'img-src': ['self', 'data:'],
        'base-uri': ['none'],
        'form-action': ['none'],
      },
    },
    typescript: {
      // Source is strictly typed; tests need no annotations.
      config(config) {
        config.include = config.include.filter((path) => !/\/tests?\//.test(path));
      },
    },
  },
};
