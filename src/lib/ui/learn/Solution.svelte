<script lang="ts">
  import type { Lesson } from '../../learning/lessons';
  import { DAG_FILE, MACROS_FILE } from '../../scenario/scenario';
  import TemplateCode from '../controls/TemplateCode.svelte';

  let { lesson }: { lesson: Lesson } = $props();

  const { template, files, python, dagFile, otherFields, native, timetable, field } = $derived(lesson.solution);
  const texts = $derived(
    Object.entries({ Template: template, ...files, [MACROS_FILE]: python, [DAG_FILE]: dagFile, ...otherFields }),
  );
  const settings = $derived(
    Object.entries({ Field: field, Rendering: native && 'Native', Timetable: timetable }).filter(([, value]) => value),
  );
</script>

{#each settings as [name, value] (name)}<p>{name}: <strong>{value}</strong></p>{/each}
{#each texts.filter(([, text]) => text) as [name, text] (name)}
  <div class="sample">
    <p class="hint">{name}</p>
    <TemplateCode text={String(text)} />
  </div>
{/each}
