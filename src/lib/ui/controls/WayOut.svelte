<script lang="ts">
  const keys = navigator.userAgent.includes('Macintosh') ? 'Ctrl+Shift+M' : 'Ctrl+M';
</script>

<!-- It goes after Monaco's host, and shows while the focus is in there. -->
<p class="hint">{keys}, then Tab, leaves the editor</p>

<style>
  p {
    position: absolute;
    right: 14px;
    bottom: 4px;
    padding-inline: 6px;
    background: var(--page);
    font-size: 11.5px;
    pointer-events: none;
    visibility: hidden;
  }

  :global(:focus-within) + p {
    visibility: visible;
  }
</style>
