import { build, type Plugin, type Rolldown } from 'vite';

const SUFFIX = '?script';

/** Importing `module?script` gives its bundle as text. Other sites can load a classic script without CORS headers. */
export const classicScripts = (): Plugin => ({
  name: 'classic-scripts',
  async load(id) {
    if (!id.endsWith(SUFFIX)) return;
    const entry = id.slice(0, -SUFFIX.length);
    const [{ output }] = (await build({
      configFile: false,
      logLevel: 'warn',
      build: {
        write: false,
        lib: { entry, formats: ['iife'], name: 'unused' },
        rolldownOptions: { checks: { bundlerTimings: false } },
      },
    })) as Rolldown.RolldownOutput[];
    for (const file of output[0].moduleIds) this.addWatchFile(file);
    return `export default ${JSON.stringify(output[0].code)};`;
  },
});
