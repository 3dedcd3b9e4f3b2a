<script lang="ts">
  interface Props {
    onfolder: () => void;
    onzip: () => void;
    onfiles: () => void;
  }

  /** The header's Open button names this menu as its popover. */
  let { onfolder, onzip, onfiles }: Props = $props();

  const WIDTH = 270;

  const items = $derived([
    { text: 'Folder…', hint: 'Every DAG in it, with its SQL and helpers', choose: onfolder },
    { text: 'Zip…', hint: 'The same from an archive', choose: onzip },
    { text: 'Files…', hint: 'One DAG file, templates or macros', choose: onfiles },
  ]);

  function place({ currentTarget: menu }: { currentTarget: HTMLElement }) {
    const { left, bottom } = document.querySelector(`[popovertarget="${menu.id}"]`)!.getBoundingClientRect();
    menu.style.top = `${bottom + 4}px`;
    menu.style.left = `${Math.min(left, innerWidth - WIDTH - 8)}px`;
  }
</script>

<div id="open-menu" popover="auto" role="group" aria-label="Open" style:width="{WIDTH}px" onbeforetoggle={place}>
  {#each items as { text, hint, choose } (text)}
    <button popovertarget="open-menu" popovertargetaction="hide" onclick={choose}>
      {text} <span class="hint">{hint}</span>
    </button>
  {/each}
  <p class="hint">Or drop them on the page. Nothing is uploaded.</p>
</div>

<style>
  div {
    margin: 0;
    padding: 4px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: 0 6px 20px #0003;
    color: inherit;
  }

  button,
  p {
    display: grid;
    width: 100%;
    padding: 6px 10px;
    border-radius: 5px;
    text-align: left;
  }

  button:hover {
    background: var(--accent-soft);
  }
</style>
