<script lang="ts">
  import '$lib/ui/app.css';
  import { theme } from '$lib/ui/state/theme.svelte';
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();

  $effect(() => {
    document.documentElement.dataset.theme = theme.isDark ? 'dark' : 'light';
  });
</script>

{@render children()}
