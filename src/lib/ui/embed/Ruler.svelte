<script lang="ts">
  import { mount, unmount, untrack } from 'svelte';
  import { hasDagFile, type FullScenario } from '../../scenario/scenario';
  import { getPlayground } from '../state/playground.svelte';
  import type { EmbedOptions } from './options';
  import type { Height } from './snippets';
  import Specimen from './Specimen.svelte';
  // An embed fetches this when it needs it, and here its styles must be in the page already.
  import './RunTimeline.svelte';

  interface Props {
    scenario: FullScenario;
    options: EmbedOptions;
    /** Gets the heights whenever they change, and nothing while a part of the embed has yet to arrive. */
    onmeasure: (heights?: Height[]) => void;
  }

  /** Lays an embed out in an unseen frame, to tell how tall it is. */
  let { scenario, options, onmeasure }: Props = $props();

  /** A phone, the least that holds two compared outputs and then two panes side by side, and a wide page. */
  const WIDTHS = [320, 481, 641, 900];
  const WIDTH_FOR_DAG_FILE = 1121;

  const playground = getPlayground();
  let frame: HTMLIFrameElement;
  let body = $state.raw<HTMLElement>();

  async function copyStyles() {
    const { head, body: ownBody } = frame.contentDocument!;
    // SvelteKit leaves a disabled link for each sheet that it has inlined, and such a link never loads.
    const sheets = document.querySelectorAll<HTMLLinkElement>('link[rel=stylesheet]:not([disabled]), head > style');
    const copies = [...sheets].map((sheet) =>
      Object.assign(head.appendChild(sheet.cloneNode(true) as HTMLElement), sheet.href && { href: sheet.href }),
    );
    await Promise.all(copies.map((copy) => new Promise((resolve) => (copy.onload = copy.onerror = resolve))));
    body = ownBody;
  }

  function heightAt(width: number, target: HTMLElement): Height {
    frame.style.width = `${width}px`;
    // What is this narrow is a phone, which has larger text.
    target.style.setProperty('--typed-size', width === WIDTHS[0] ? '16px' : '');
    return { width, height: Math.ceil(target.getBoundingClientRect().height) };
  }

  $effect(() => {
    const target = body;
    if (!target) return;
    const widths = hasDagFile(scenario) ? [...WIDTHS, WIDTH_FOR_DAG_FILE] : WIDTHS;
    const observer = new MutationObserver(() => {
      const isWhole = target.querySelector('.pane + .pane:not([data-pending])');
      onmeasure(isWhole ? widths.map((width) => heightAt(width, target)) : undefined);
    });
    observer.observe(target, { childList: true, characterData: true, subtree: true });
    const props = { scenario, options, answer: untrack(() => playground.answer) };
    const specimen = untrack(() => mount(Specimen, { target, props }));
    return () => {
      observer.disconnect();
      onmeasure();
      void unmount(specimen);
    };
  });
</script>

<iframe bind:this={frame} title="The embed, for measuring" srcdoc="<!doctype html>" inert onload={copyStyles}></iframe>

<style>
  iframe {
    position: fixed;
    top: 0;
    right: 100%;
    height: 4000px;
    border: 0;
    visibility: hidden;
  }
</style>
