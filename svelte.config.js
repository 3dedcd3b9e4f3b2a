import adapter from '@sveltejs/adapter-static';

/** @type {import('@sveltejs/kit').Config} */
export default {
  compilerOptions: { runes: true },
  kit: {
    adapter: adapter(),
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
