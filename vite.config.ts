import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vitest/config';
import { lessonText } from './scripts/lesson-text.js';
import { classicScripts } from './scripts/classic-scripts.js';
import { firstChunks, lazyStyles } from './scripts/first-chunks.js';
import { parallelImports, withoutEvents, workerChunks } from './scripts/worker-chunks.js';

export default defineConfig(({ command }) => ({
  logLevel: command === 'build' ? 'warn' : 'info',
  plugins: [lessonText(), sveltekit(), classicScripts(), firstChunks(), lazyStyles()],
  // The reference runs the engine as it is prerendered, and Node finds no named exports in nunjucks's CommonJS.
  ssr: { noExternal: ['nunjucks'], optimizeDeps: { include: ['nunjucks/src/parser.js'] } },
  worker: { format: 'es', plugins: () => [withoutEvents(), workerChunks(), parallelImports()] },
  build: {
    // The Content-Security-Policy allows no inlined fonts.
    assetsInlineLimit: 0,
    // Monaco, which loads after the first output.
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
    // SvelteKit builds the client inside one of its hooks, which the bundler would report as a slow plugin.
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  test: { include: ['tests/{conformance,unit}/**/*.test.js'], testTimeout: 60_000 },
}));
