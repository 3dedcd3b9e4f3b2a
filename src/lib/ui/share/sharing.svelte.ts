import type { FullScenario } from '../../scenario/scenario';
import { withhold, type Outgoing } from '../../scenario/withholding';
import type { Reply } from '../worker/client';
import { clipboard } from './clipboard.svelte';
import { marks } from './marks.svelte';
import { refusalOf } from './replies';

/** What a dialog is about to let out, under the sender's ticks and marks. */
export class Sharing<Found extends Outgoing> {
  outgoing = $state.raw<Found>();
  included = $state.raw<string[]>([]);
  problem = $state<string>();
  /** What became of the clipboard when something was last taken back. */
  clipboardState = $state<'emptied' | 'stuck'>();
  #isSearching = $state(true);
  #search?: Promise<unknown>;

  /** Unset while it is being worked out, so that nothing from before a change can be copied. */
  readonly shared = $derived(this.outgoing && !this.#isSearching ? withhold(this.outgoing, this.included) : undefined);

  constructor(private readonly find: (marked: string[]) => Promise<Reply<Found>>) {
    this.search();
  }

  /** Looks for the secrets again. Labels may then mean other values, so every tick is taken back. */
  search(): void {
    this.#isSearching = true;
    this.included = [];
    const search = this.find(marks.texts).then((reply) => {
      if (search !== this.#search) return;
      this.outgoing = reply.result;
      this.problem = reply.result ? undefined : refusalOf(reply);
      this.#isSearching = false;
    });
    this.#search = search;
  }

  async settled(): Promise<FullScenario | undefined> {
    while (this.#isSearching) await this.#search;
    return this.shared;
  }

  /** For when something that may have been copied is taken back. */
  async emptyClipboard(): Promise<void> {
    this.clipboardState = (await clipboard.write('')) ? 'emptied' : 'stuck';
  }
}
