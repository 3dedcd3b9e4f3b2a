<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    verdict: string;
    tone?: 'bad' | 'note';
    subject: string;
    file: string;
    line?: number;
    onshow: () => void;
    children: Snippet;
    action?: Snippet;
  }

  let { verdict, tone, subject, file, line, onshow, children, action }: Props = $props();
</script>

<div class={['line', { acts: action }]}>
  <span class={['verdict', tone]}>{verdict}</span>
  <span class="subject" title={subject}>{subject}</span>
  <div class="text">{@render children()}</div>
  <button class="where" title="Show {subject} in {file}" onclick={onshow}>
    <span>{file.split('/').at(-1)}</span>{line ? `:${line}` : ''}
  </button>
  {#if action}<div class="action">{@render action()}</div>{/if}
</div>

<style>
  .line {
    position: relative;
    display: grid;
    grid-template-columns: 4.2em minmax(0, 2.6fr) minmax(0, 6fr) minmax(0, 2.2fr);
    align-items: baseline;
    gap: 2px 14px;
    padding: 7px 14px;
    font-size: 12.5px;
    overflow-wrap: anywhere;
  }

  .acts {
    grid-template-columns: 98px minmax(0, 2.6fr) minmax(0, 5fr) minmax(0, 1.8fr) 80px;
  }

  .line:hover,
  .line:focus-within {
    background: var(--accent-soft);
  }

  .verdict,
  .where {
    color: var(--muted);
  }

  .bad {
    color: var(--bad);
  }

  .note {
    color: var(--note);
  }

  .subject {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    overflow: hidden;
  }

  .where {
    display: flex;
    white-space: nowrap;
  }

  .where span {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  /* The whole row leads to the line. */
  .where::after {
    content: '';
    position: absolute;
    inset: 0;
  }

  .action {
    position: relative;
    z-index: 1;
  }

  @container (max-width: 760px) {
    .line {
      grid-template-columns: auto minmax(0, 1fr) auto;
    }

    .subject {
      grid-column: 2 / -1;
    }

    .text {
      grid-column: 1 / -1;
    }

    .where {
      grid-column: 1 / 3;
    }
  }
</style>
