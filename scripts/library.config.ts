import { defineConfig } from 'vite';

// All but the command's own libraries is bundled, so that the package ships nunjucks's parser and never its compiler.
export default defineConfig({
  publicDir: false,
  build: {
    outDir: 'dist',
    lib: { entry: { index: 'src/lib/index.ts', cli: 'src/cli/index.ts' }, formats: ['es'] },
    rolldownOptions: { external: [/^node:/, 'commander', 'picocolors', 'sirv'] },
    reportCompressedSize: false,
  },
  logLevel: 'warn',
});
