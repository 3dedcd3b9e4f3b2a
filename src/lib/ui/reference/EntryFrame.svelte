<script lang="ts">
  import type { Snippet } from 'svelte';
  import { AIRFLOW_VERSIONS, type AirflowVersion } from '../../scenario/scenario';

  interface Props {
    anchor: string;
    name: string;
    parameters?: string[];
    type?: string;
    versions: AirflowVersion[];
    /** The title of its section, where it is shown outside that. */
    section?: string;
    isCode: boolean;
    children: Snippet;
  }

  let { anchor, name, parameters, type, versions, section, isCode, children }: Props = $props();
</script>

<article id={anchor}>
  <div class="heading">
    <h3 class={{ mono: isCode }}>
      <a href="#{anchor}">{name}</a>{#if parameters}<span>({parameters.join(', ')})</span>{/if}
    </h3>
    {#if type}<code class="type">{type}</code>{/if}
    <p class="versions">
      {section ? `${section} · ` : ''}<span class={{ some: versions.length < AIRFLOW_VERSIONS.length }}>
        Airflow {versions.join(', ')}
      </span>
    </p>
  </div>
  {@render children()}
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding-block: 14px 16px;
    border-top: 1px solid var(--line);
  }

  article:target {
    box-shadow:
      -10px 0 var(--page),
      -13px 0 var(--accent);
  }

  .heading {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 2px 10px;
  }

  h3 {
    min-width: 0;
    font-size: 14px;
    overflow-wrap: anywhere;
  }

  h3 a {
    color: inherit;
    text-decoration: none;
  }

  h3 a:hover {
    text-decoration: underline;
  }

  h3 span {
    color: var(--muted);
    font-size: 13px;
    font-weight: 400;
  }

  .versions {
    margin-left: auto;
    color: var(--muted);
    font-size: 12px;
  }

  .some,
  article :global(.lack) {
    color: var(--note);
    font-weight: 600;
  }
</style>
