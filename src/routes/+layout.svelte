<script lang="ts">
  import { page } from '$app/state';
  import '$lib/ui/app.css';
  import { theme } from '$lib/ui/state/theme.svelte';
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();

  $effect(() => {
    // An embed has the theme that its host asks for.
    if (page.route.id === '/embed') return;
    document.documentElement.dataset.theme = theme.isDark ? 'dark' : 'light';
  });
</script>

{@render children()}
