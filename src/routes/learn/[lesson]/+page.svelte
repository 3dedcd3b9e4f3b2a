<script lang="ts">
  import PageTitle from '$lib/ui/header/PageTitle.svelte';
  import LessonPage from '$lib/ui/learn/LessonPage.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<PageTitle title={data.lesson.title} description="A lesson on Airflow's templates: {data.lesson.title}." />
<LessonPage lesson={data.lesson} />
