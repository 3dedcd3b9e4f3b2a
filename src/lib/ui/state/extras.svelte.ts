/** The parts of the page that can wait until there is output to look at. */
class Extras {
  loaded = $state.raw<typeof import('../extras')>();

  async load(): Promise<void> {
    this.loaded ??= await import('../extras');
  }
}

export const extras = new Extras();
