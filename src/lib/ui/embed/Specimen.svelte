<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { FullScenario } from '../../scenario/scenario';
  import { Playground, setPlayground } from '../state/playground.svelte';
  import type { Answer } from '../worker/answer';
  import Contents from './Contents.svelte';
  import { asOpened, type EmbedOptions } from './options';

  /** An embed that is only measured. It shows the page's `answer` until it has its own. */
  let props: { scenario: FullScenario; options: EmbedOptions; answer?: Answer } = $props();

  const { scenario, options, answer } = untrack(() => ({ ...props }));
  const playground = setPlayground(new Playground(options));
  playground.open(asOpened(scenario, options));
  playground.answer = answer;
  onDestroy(() => playground.close());
</script>

<Contents fragment="" onreset={() => {}} />
