/** The parts of the page that can wait until there is output to look at. */
class Extras {
  loaded = $state.raw<typeof import('../extras')>();

  async load(): Promise<void> {
    // SvelteKit links in every page's head the styles of whatever the prerenderer might import.
    if (!import.meta.env.SSR) this.loaded ??= await import('../extras');
  }
}

export const extras = new Extras();
