<script lang="ts">
  import { flushSync } from 'svelte';
  import { innerHeight, innerWidth } from 'svelte/reactivity/window';
  import { paneSizes, type SizeName } from './sizes.svelte';

  interface Props {
    name: SizeName;
    label: string;
    /** The area of the workbench's grid that it resizes, and the edge of that area where it lies. */
    area: string;
    edge: 'right' | 'bottom' | 'top';
  }

  let { name, label, area, edge }: Props = $props();

  const STEP = 16;

  const isUpright = $derived(edge === 'right');
  /** Whether the pane grows or shrinks as its edge moves right or down. */
  const sign = $derived(edge === 'top' ? -1 : 1);
  const whole = $derived((isUpright ? innerWidth.current : innerHeight.current) ?? 1);

  let box: HTMLElement;
  let width = $state(0);
  let height = $state(0);
  let dragged = $state.raw<{ from: number; size: number }>();

  const measure = () => box.getBoundingClientRect()[isUpright ? 'width' : 'height'];
  const positionOf = (event: PointerEvent) => (isUpright ? event.clientX : event.clientY);
  const resize = (pixels: number) => paneSizes.set(name, (100 * Math.max(pixels, 0)) / whole);

  /** Keeps the size that the grid allowed, and not the one that was asked for. */
  function settle() {
    flushSync();
    resize(measure());
    paneSizes.save();
  }

  function reset() {
    paneSizes.set(name, undefined);
    paneSizes.save();
  }

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    dragged = { from: positionOf(event), size: measure() };
  }

  function onpointermove(event: PointerEvent) {
    if (dragged) resize(dragged.size + sign * (positionOf(event) - dragged.from));
  }

  function onlostpointercapture() {
    if (measure() !== dragged?.size) settle();
    dragged = undefined;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Enter') return reset();
    const [back, forward] = isUpright ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
    const step = sign * STEP * (event.shiftKey ? 4 : 1);
    const size = { [back]: measure() - step, [forward]: measure() + step, Home: 0, End: whole }[event.key];
    if (size === undefined) return;
    event.preventDefault();
    resize(size);
    settle();
  }
</script>

<!-- It fills the pane's area, and so has the pane's size. -->
<div class={['area', name]} style:grid-area={area} bind:this={box} bind:offsetWidth={width} bind:offsetHeight={height}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (A separator that moves is a widget.) -->
  <div
    class={['handle', edge, { dragged }]}
    role="separator"
    tabindex="0"
    aria-label={label}
    aria-orientation={isUpright ? 'vertical' : 'horizontal'}
    aria-valuenow={Math.round((100 * (isUpright ? width : height)) / whole)}
    title="Drag to resize; double-click to reset"
    ondblclick={reset}
    {onpointerdown}
    {onpointermove}
    {onlostpointercapture}
    {onkeydown}
  ></div>
</div>

<style>
  .area {
    position: relative;
    z-index: 3;
    pointer-events: none;
  }

  /* Most of it lies past the edge, to leave the pane's scroll bar free. */
  .handle {
    position: absolute;
    border: solid transparent;
    pointer-events: auto;
    touch-action: none;
    user-select: none;
  }

  .handle:is(:hover, :focus-visible, .dragged) {
    background: var(--accent) padding-box;
  }

  .right {
    inset: 0 -7px 0 auto;
    width: 9px;
    border-width: 0 5px 0 1px;
    cursor: col-resize;
  }

  .top,
  .bottom {
    inset-inline: 0;
    height: 9px;
    border-width: 3px 0;
    cursor: row-resize;
  }

  .top {
    top: -4px;
  }

  .bottom {
    bottom: -5px;
  }
</style>
