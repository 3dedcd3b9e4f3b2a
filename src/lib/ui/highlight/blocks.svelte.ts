import { untrack } from 'svelte';
import type { Attachment } from 'svelte/attachments';
import { SvelteSet } from 'svelte/reactivity';
import type { Span } from '../../python/errors';

const BLOCK = /(?:[^\n]*\n){10}/gy;
const MAX_BLOCKS = 100;

function blocksOf(text: string): Span[] {
  const starts = [0];
  for (const { index, 0: block } of text.matchAll(BLOCK)) {
    if (starts.length === MAX_BLOCKS) break;
    starts.push(index + block.length);
  }
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? text.length }));
}

/** Cuts a text into blocks of lines, and tells which are in sight. Colouring all of them would hold up typing. */
export function useBlocks(text: () => string) {
  const inSight = new SvelteSet<number>();
  const all = $derived(blocksOf(text()));
  // Until the text changes, a block keeps its colours: taking them away would move a selection that starts in it.
  const seen = $derived(all && untrack(() => new SvelteSet(inSight)));
  // A block's neighbours count too, so that they have their colours before they are scrolled to.
  const isShown = (index: number) => index === 0 || [-1, 0, 1].some((step) => seen.has(index + step));
  const shownUpTo = $derived(all.findLast((_, index) => isShown(index))!.end);

  const watch =
    (index: number): Attachment =>
    (element) => {
      const observer = new IntersectionObserver((entries) => {
        inSight.delete(index);
        if (!entries.at(-1)!.isIntersecting) return;
        inSight.add(index);
        seen.add(index);
      });
      observer.observe(element);
      return () => {
        observer.disconnect();
        inSight.delete(index);
      };
    };

  return {
    get all() {
      return all;
    },
    get shownUpTo() {
      return shownUpTo;
    },
    isShown,
    watch,
  };
}

/** The parts of the spans that lie in a stretch of their text. */
export const spansIn = <Given extends Span>(spans: Given[], { start, end }: Span): Given[] =>
  spans
    .filter((span) => span.start < end && start < span.end)
    .map((span) => ({ ...span, start: Math.max(span.start, start), end: Math.min(span.end, end) }));
