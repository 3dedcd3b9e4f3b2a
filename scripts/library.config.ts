import { defineConfig } from 'vite';

// All but the command's own libraries is bundled, so that the package ships nunjucks's parser and never its compiler.
export default defineConfig({
  publicDir: false,
  build: {
    outDir: 'dist',
    lib: { entry: { index: 'src/lib/index.ts', cli: 'src/cli/index.ts' }, formats: ['es'] },
    // Stack traces and debuggers show the source's own names. A site's bundler minifies it with the rest.
    minify: false,
    rolldownOptions: { external: [/^node:/, 'commander', 'picocolors', 'sirv'], checks: { bundlerTimings: false } },
    reportCompressedSize: false,
  },
  logLevel: 'warn',
});
