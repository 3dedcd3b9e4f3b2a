import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [sveltekit()],
  worker: { format: 'es' },
  build: {
    // The Content-Security-Policy allows no inlined fonts.
    assetsInlineLimit: 0,
    // Monaco, which loads after the first output.
    chunkSizeWarningLimit: 4000,
  },
  test: { include: ['tests/{conformance,unit}/**/*.test.js'], testTimeout: 60_000 },
});
