<script lang="ts">
  let { title, description }: { title: string; description: string } = $props();
</script>

<svelte:head>
  <title>{title} · Airflow Template Playground</title>
  <meta name="description" content={description} />
</svelte:head>
