<script lang="ts">
  import PageTitle from '$lib/ui/header/PageTitle.svelte';
  import Overview from '$lib/ui/learn/Overview.svelte';
</script>

<PageTitle
  title="Learn"
  description="Short lessons on Airflow's templates, each with a task that is checked as you type."
/>
<Overview />
