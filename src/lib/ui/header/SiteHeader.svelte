<script lang="ts">
  import { resolve } from '$app/paths';
  import type { Snippet } from 'svelte';
  import { theme } from '../state/theme.svelte';

  const PAGES = { Playground: '/', Learn: '/learn/', Reference: '/reference/' } as const;

  let { current, children }: { current: keyof typeof PAGES; children?: Snippet } = $props();

  const themeLabel = $derived(`Switch to ${theme.isDark ? 'light' : 'dark'}`);
</script>

{#snippet brand()}
  <span class="logo" aria-hidden="true">{'{{ }}'}</span>
  <span class="name"><span>Airflow Template</span> Playground</span>
{/snippet}

<header class={{ busy: children }}>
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
  {#if children}<div class="row actions">{@render children()}</div>{/if}
  <button class="button theme" aria-label={themeLabel} title={themeLabel} onclick={() => theme.toggle()}>◐</button>
</header>

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 8px;
    padding: 8px 14px;
    border-bottom: 1px solid var(--line);
  }

  .brand {
    display: flex;
    align-items: center;
    gap: 6px;
    font-size: 15px;
    font-weight: 700;
    white-space: nowrap;
  }

  .logo {
    color: var(--accent);
    letter-spacing: -1px;
  }

  nav {
    gap: 14px;
    margin-inline: 8px;
  }

  .actions {
    flex: 1 1 auto;
    flex-wrap: wrap;
    row-gap: 6px;
  }

  .theme {
    margin-left: auto;
    padding-inline: 8px;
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

  /* Beside the page's own buttons the name takes two lines, and stands for the link to this page. */
  @media (min-width: 960px) and (max-width: 1259px), (max-width: 639px) {
    .busy .name {
      font-size: 12px;
      line-height: 1.2;
    }

    .busy .name span {
      display: block;
    }

    .busy a[aria-current='page'] {
      display: none;
    }
  }

  @media (max-width: 959px) {
    .actions {
      flex-basis: 100%;
      order: 1;
    }
  }

  @media (max-width: 639px) {
    nav {
      gap: 10px;
      margin: 0;
    }

    .busy nav {
      margin-left: auto;
    }

    .busy .theme {
      margin: 0;
    }

    header:not(.busy) nav {
      flex-basis: 100%;
      gap: 18px;
      order: 1;
    }
  }

  @media (max-width: 380px) {
    header {
      column-gap: 6px;
    }

    .brand {
      gap: 4px;
      font-size: 13.5px;
    }
  }
</style>
