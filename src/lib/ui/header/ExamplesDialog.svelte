<script lang="ts">
  import { RECIPE_GROUPS, scenarioOf, type Recipe } from '../../learning/recipes';
  import { searchOver } from '../../learning/search';
  import { defaultScenario } from '../../scenario/scenario';
  import Dialog from '../controls/Dialog.svelte';
  import Prose from '../controls/Prose.svelte';
  import type { Persistence } from '../state/persistence.svelte';
  import { getPlayground } from '../state/playground.svelte';

  let { persistence, onclose }: { persistence: Persistence; onclose: () => void } = $props();

  const playground = getPlayground();
  const { airflow } = $derived(playground.scenario);
  let query = $state('');

  const search = searchOver(
    RECIPE_GROUPS.flatMap(({ recipes }) => recipes),
    ({ id, title, note, scenario }) => ({ names: [title], text: `${id} ${note} ${scenario.template}` }),
  );
  const found = $derived(search(query));
  const groups = $derived(
    RECIPE_GROUPS.map(({ title, recipes }) => ({
      title,
      recipes: found.filter((recipe) => recipes.includes(recipe)),
    })).filter(({ recipes }) => recipes.length > 0),
  );

  function open(recipe: Recipe) {
    persistence.startExample(recipe.title, { ...defaultScenario(), ...scenarioOf(recipe, airflow) });
    onclose();
  }
</script>

<Dialog title="Examples" {onclose}>
  <!-- svelte-ignore a11y_autofocus (A dialog gives the focus to something, and this is what it is opened for.) -->
  <input
    class="input"
    type="search"
    aria-label="Search the examples"
    placeholder="Search"
    autofocus
    bind:value={query}
  />
  <div class="list">
    {#each groups as { title, recipes } (title)}
      <h3 class="eyebrow">{title}</h3>
      {#each recipes as recipe (recipe.id)}
        <button onclick={() => open(recipe)}>
          <strong>{recipe.title}</strong>
          <span class="hint">
            <Prose text={recipe.note} />
            {#if !recipe.versions.includes(airflow)}Opens in Airflow {recipe.versions.at(-1)}.{/if}
          </span>
        </button>
      {/each}
    {/each}
    <p class="hint" role="status">{groups.length > 0 ? '' : 'No example matches. The Reference has every name.'}</p>
  </div>
  <p class="hint">An example becomes a draft of its own once you edit it. What you have written stays under Drafts.</p>
</Dialog>

<style>
  .list {
    max-height: max(100dvh - 260px, 160px);
    margin-inline: -8px;
    overflow-y: auto;
  }

  .list > * {
    padding: 6px 8px;
  }

  button + h3 {
    margin-top: 10px;
  }

  button {
    display: grid;
    width: 100%;
    border-radius: var(--radius);
    text-align: left;
  }

  button:hover {
    background: var(--panel);
  }

  strong {
    font-weight: 600;
  }
</style>
