import { defineConfig } from 'vite';

// Everything is bundled, so that the package ships nunjucks's parser and never its compiler.
export default defineConfig({
  publicDir: false,
  build: {
    outDir: 'dist',
    lib: { entry: 'src/lib/index.ts', formats: ['es'], fileName: 'index' },
    reportCompressedSize: false,
  },
  logLevel: 'warn',
});
