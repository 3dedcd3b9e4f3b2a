import { defineConfig } from 'vite';
import { leanNunjucks } from './lean-nunjucks.js';

// Everything is bundled, so that the package ships nunjucks's parser and never its compiler.
export default defineConfig({
  plugins: [leanNunjucks()],
  publicDir: false,
  build: {
    outDir: 'dist',
    lib: { entry: 'src/lib/index.ts', formats: ['es'], fileName: 'index' },
    reportCompressedSize: false,
  },
  logLevel: 'warn',
});
