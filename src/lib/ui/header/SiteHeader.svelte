<script lang="ts">
  import { resolve } from '$app/paths';
  import type { Snippet } from 'svelte';
  import { theme } from '../state/theme.svelte';

  const PAGES = { Playground: '/', Learn: '/learn/', Reference: '/reference/' } as const;

  let { current, children }: { current: keyof typeof PAGES; children?: Snippet } = $props();

  const themeLabel = $derived(`Switch to ${theme.isDark ? 'light' : 'dark'}`);
</script>

{#snippet brand()}<span aria-hidden="true">{'{{ }}'}</span> Template Playground{/snippet}

<header>
  <!-- The other pages have a heading of their own. -->
  {#if current === 'Playground'}<h1 class="brand">{@render brand()}</h1>{:else}<p class="brand">
      {@render brand()}
    </p>{/if}
  <!-- Each loads afresh, so that leaving one saves its work and ends its workers as closing the tab does. -->
  <nav class="row" aria-label="Site">
    {#each Object.entries(PAGES) as [name, path] (name)}
      <a href={resolve(path)} rel="external" aria-current={name === current && 'page'}>{name}</a>
    {/each}
  </nav>
  {@render children?.()}
  <button class="button theme" aria-label={themeLabel} title={themeLabel} onclick={() => theme.toggle()}>◐</button>
</header>

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 8px;
    padding: 8px 16px;
    border-bottom: 1px solid var(--line);
  }

  .brand {
    font-size: 15.5px;
    font-weight: 700;
    white-space: nowrap;
  }

  span {
    color: var(--accent);
    letter-spacing: -1px;
  }

  nav {
    gap: 16px;
    margin-inline: 10px;
  }

  nav:has(+ .theme) {
    margin-right: auto;
  }

  a {
    padding-block: 6px;
    color: var(--muted);
    text-decoration: none;
  }

  a:hover,
  a[aria-current='page'] {
    color: var(--text);
  }

  a[aria-current='page'] {
    font-weight: 600;
  }

  /* The name gives way to the controls, and stays for screen readers. */
  @media (max-width: 1100px) {
    .brand {
      width: 2.2em;
      overflow: hidden;
    }

    span {
      margin-right: 1em;
    }
  }

  @media (max-width: 720px) {
    header {
      column-gap: 6px;
      padding-inline: 14px;
    }

    nav {
      flex: 1;
      gap: 12px;
      margin-inline: 0 4px;
    }
  }

  /* The page's own buttons go on a row of their own. */
  @media (max-width: 560px) {
    nav {
      flex-basis: 65%;
    }
  }
</style>
