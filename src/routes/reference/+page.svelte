<script lang="ts">
  import PageTitle from '$lib/ui/header/PageTitle.svelte';
  import SiteHeader from '$lib/ui/header/SiteHeader.svelte';
  import Reference from '$lib/ui/reference/Reference.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<PageTitle
  title="Reference"
  description="Every context variable, macro, filter, test and date method of Airflow's templates, each with an example."
/>
<SiteHeader current="Reference" />
<Reference sections={data.sections} />
