<script lang="ts">
  import { onMount, tick } from 'svelte';
  import type { Entry, Section } from '../../learning/reference';
  import { searchOverEntries } from '../../learning/reference/search';
  import { AIRFLOW_VERSIONS, type AirflowVersion } from '../../scenario/scenario';
  import Prose from '../controls/Prose.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import Disclaimer from '../header/Disclaimer.svelte';
  import OfflineStatus from '../offline/OfflineStatus.svelte';
  import EntryCard from './EntryCard.svelte';

  let { sections }: { sections: Section[] } = $props();

  let query = $state('');
  let airflow = $state<AirflowVersion>();
  const isSearching = $derived(query.trim() !== '');

  // The operators' code and data come only once someone searches, or scrolls to them.
  let later = $state.raw<typeof import('./later')>();
  let operators = $state.raw<{ query: string; names: string[] }>();
  let hasReachedOperators = $state(false);
  let hasFailed = $state(false);

  async function searchOperators(asked: string) {
    later = await import('./later');
    const names = await later.findOperators(asked);
    hasFailed = false;
    if (asked === query) operators = { query: asked, names };
  }

  $effect(() => {
    if (isSearching || hasReachedOperators) searchOperators(query).catch(() => (hasFailed = true));
    else operators = undefined;
  });

  function noticeReaching(section: Element) {
    const observer = new IntersectionObserver(
      (seen) => (hasReachedOperators ||= seen.some((one) => one.isIntersecting)),
    );
    observer.observe(section);
    return () => observer.disconnect();
  }

  const titles = $derived(new Map(sections.map(({ id, title }) => [id, title])));
  const search = $derived(searchOverEntries(sections.flatMap(({ entries }) => entries)));

  function isInVersion({ forms, replacements }: Entry): boolean {
    // Someone who looks up a name that the version lacks wants to know what took its place.
    const versions = [...forms.map((form) => form.scenario), ...(isSearching ? replacements : [])];
    return !airflow || versions.some((version) => version.airflow === airflow);
  }

  // Matches make one list, so that the second best does not wait behind the whole section of the best.
  const found = $derived(
    (isSearching ? [{ id: 'matches', title: 'Matches', intro: '', entries: search(query) }] : sections)
      .map((section) => ({ ...section, entries: section.entries.filter(isInVersion) }))
      .filter(({ entries }) => entries.length > 0),
  );
  const operatorCount = $derived(isSearching ? (operators?.names.length ?? 0) : 0);
  const count = $derived(found.reduce((sum, { entries }) => sum + entries.length, operatorCount));
  const hasOperators = $derived(!isSearching || operatorCount > 0 || hasFailed);
  const areOperatorsFirst = $derived(found.length === 0 || /operator|sensor|notifier/i.test(query));

  /** The address may name an entry that the search has left out. */
  async function revealTarget() {
    const target = () => document.getElementById(location.hash.slice(1));
    if (!location.hash || target()) return;
    query = /^#operator-(\w+)$/.exec(location.hash)?.[1] ?? '';
    airflow = undefined;
    await tick();
    target()?.scrollIntoView();
  }

  onMount(revealTarget);

  const showBest = () => scrollTo(0, 0);
</script>

<svelte:window onhashchange={revealTarget} />

{#snippet operatorSection()}
  <section id="operator" aria-labelledby="operator.title" {@attach noticeReaching}>
    <h2 id="operator.title">Operators</h2>
    <p class="intro">
      Airflow renders only an operator's template fields, and takes a string with one of its file endings for the name
      of a template file. Search by name or provider for any operator, sensor or notifier.
    </p>
    {#if hasFailed}
      <p class="problem" role="alert">The operators could not be fetched. Reload the page to try again.</p>
    {:else if later && operators && (areOperatorsFirst || hasReachedOperators)}
      <later.Operators names={operators.names} {airflow} />
    {/if}
  </section>
{/snippet}

<main>
  <div class="side">
    <div class="stack">
      <h1>Reference</h1>
      <search class="stack">
        <input
          class="input"
          type="search"
          aria-label="Search the reference"
          placeholder="Words, a name or a tag"
          spellcheck="false"
          autocapitalize="off"
          bind:value={query}
          oninput={showBest}
        />
        <Segmented
          label="Airflow version"
          options={[undefined, ...AIRFLOW_VERSIONS].map((value) => ({ value, text: value ?? 'All' }))}
          value={airflow}
          onchange={(value) => (airflow = value)}
        />
        <p class="hint" role="status">{count} {count === 1 ? 'entry' : 'entries'}</p>
      </search>
      <nav aria-label="Sections">
        {#each found as { id, title, entries } (id)}
          <a href="#{id}">{title} <span class="hint">{entries.length}</span></a>
        {/each}
        {#if hasOperators}<a href="#operator">Operators <span class="hint">{operatorCount || ''}</span></a>{/if}
      </nav>
    </div>
  </div>
  <div class="entries">
    {#if !isSearching}
      <p class="lead">
        What a template can use in Airflow 1.10, 2.10 and 3.1. The examples are for a DAG that runs daily at 06:30 UTC,
        on Friday 29 March 2024. “Try it” opens one in the playground, with any mock data that it reads.
      </p>
    {/if}
    {#if hasOperators && areOperatorsFirst}{@render operatorSection()}{/if}
    {#each found as { id, title, intro, entries } (id)}
      <section {id} aria-labelledby="{id}.title">
        <h2 id="{id}.title">{title}</h2>
        <p class="intro"><Prose text={intro} /></p>
        {#each entries as entry (entry.anchor)}<EntryCard
            {entry}
            {airflow}
            section={isSearching ? titles.get(entry.section) : undefined}
          />{/each}
      </section>
    {/each}
    {#if hasOperators && !areOperatorsFirst}{@render operatorSection()}{/if}
    {#if found.length === 0 && !hasOperators && operators?.query === query}
      <p class="lead">Nothing matches “{query.trim()}”{airflow ? ` in Airflow ${airflow}` : ''}.</p>
    {/if}
    <Disclaimer />
    <OfflineStatus />
  </div>
</main>

<style>
  .side {
    padding: 16px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }

  h1 {
    font-size: 20px;
  }

  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0 16px;
  }

  nav a {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 5px;
    padding-block: 5px;
    color: inherit;
    font-weight: 500;
    text-decoration: none;
  }

  nav a:hover {
    color: var(--accent);
  }

  .entries {
    max-width: 920px;
    padding: 0 16px 24px;
    font-size: 14px;
  }

  .lead {
    padding-top: 22px;
    font-size: 15px;
    line-height: 1.55;
    overflow-wrap: anywhere;
  }

  h2 {
    padding-top: 24px;
    font-size: 19px;
  }

  .intro {
    margin-block: 4px 14px;
    color: var(--muted);
  }

  @media (min-width: 721px) {
    main {
      display: grid;
      grid-template-columns: 250px minmax(0, 1fr);
      min-height: calc(100dvh - 48px);
    }

    .side {
      padding: 0;
      border-right: 1px solid var(--line);
      border-bottom: 0;
    }

    .side > div {
      position: sticky;
      top: 0;
      max-height: 100dvh;
      padding: 18px 16px;
      overflow-y: auto;
    }

    nav {
      display: block;
    }

    .entries {
      padding-inline: 36px;
    }
  }
</style>
