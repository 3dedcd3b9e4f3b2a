// Finds text and controls that overlap or are cut, and pages that scroll sideways.
import { expect } from '@playwright/test';

export const SIZES = [
  { width: 360, height: 740 },
  { width: 1024, height: 768 },
  { width: 1280, height: 720 },
  { width: 1920, height: 1080 },
];

/**
 * Runs in the page, so it uses nothing from outside itself. Gives a sentence for each fault.
 *
 * What scrolls up and down is not cut, and neither is text that scrolls sideways or ends in an ellipsis. A modal dialog
 * hides the page behind it. What is fixed, sticky or a popover may lie over the rest.
 *
 * `ignore` selects what to leave out, `whole` what must show without scrolling, and `sideways` the boxes whose controls
 * may be scrolled to sideways.
 */
export function findLayoutFaults({ ignore = ':not(*)', whole = ':not(*)', sideways = ':not(*)' } = {}) {
  const SLACK = 1.5;
  const CONTROLS = 'button, input, select, textarea, iframe, a.button, .monaco-editor';
  const DRAWN_BY_ITSELF = 'select, textarea, .monaco-editor, script, style, noscript';
  const PANES = 'section, header, dialog, article, li, button, a.button';

  const faults = new Set();
  const root = [...document.querySelectorAll(':modal')].at(-1) ?? document.body;
  const styles = new Map();
  const styleOf = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const quote = (text) => `"${text.trim().replace(/\s+/g, ' ').slice(0, 40)}"`;
  const nameOf = (element) =>
    `${element.localName} ${quote(element.getAttribute('aria-label') ?? element.labels?.[0]?.textContent ?? element.textContent)}`;

  const scrolls = (overflow) => overflow === 'auto' || overflow === 'scroll';
  const floats = (element) => /fixed|sticky/.test(styleOf(element).position) || element.matches('[popover]');
  const leavesSideways = (box, frame) => box.left < frame.left - SLACK || box.right > frame.right + SLACK;
  const leavesUpOrDown = (box, frame) => box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;
  const isEmpty = (box) => box.right - box.left <= SLACK || box.bottom - box.top <= SLACK;
  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });

  const isShown = (element) =>
    !element.closest(`${ignore}, .visually-hidden, #svelte-announcer`) &&
    !element.matches('details:not([open])') &&
    element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });

  /** The next box that can clip this one. A positioned box escapes those before its containing block. */
  function containerOf(element) {
    const { position } = styleOf(element);
    if (position === 'fixed' || element.matches(':modal, [popover]')) return null;
    let container = element.parentElement;
    while (position === 'absolute' && container && styleOf(container).position === 'static')
      container = container.parentElement;
    return container === document.documentElement ? null : container;
  }

  /** The part of `box` that can be seen, after noting whatever cuts it or that it spills out of. */
  function shownPart(box, { name, isControl }, first) {
    let shown = box;
    // A box that scrolls brings any part into view, so past it only the box itself matters.
    let canScrollDown = false;
    let canScrollSideways = false;
    for (let holder = first; holder; holder = containerOf(holder)) {
      const { overflowX, overflowY, textOverflow, webkitLineClamp, display } = styleOf(holder);
      const clips = overflowX !== 'visible' || overflowY !== 'visible';
      if (display === 'inline' || display === 'contents' || !(clips || holder.matches(PANES))) continue;
      const frame = holder.getBoundingClientRect();
      const isOutSideways = !canScrollSideways && leavesSideways(shown, frame);
      const isOutUpOrDown = !canScrollDown && leavesUpOrDown(shown, frame);
      if (!clips) {
        if (isOutSideways || isOutUpOrDown) faults.add(`${name} spills out of ${nameOf(holder)}`);
        continue;
      }
      const mayLeaveSideways = scrolls(overflowX)
        ? !isControl || holder.closest(sideways)
        : textOverflow === 'ellipsis';
      const mayLeaveUpOrDown = scrolls(overflowY) || webkitLineClamp !== 'none';
      if ((isOutSideways && !mayLeaveSideways) || (isOutUpOrDown && !mayLeaveUpOrDown))
        faults.add(`${name} is cut by ${nameOf(holder)}`);
      canScrollDown ||= isOutUpOrDown;
      canScrollSideways ||= isOutSideways;
      shown = common(shown, frame);
      if (isEmpty(shown)) return shown;
    }
    if (leavesSideways(shown, { left: -scrollX, right: innerWidth - scrollX })) faults.add(`${name} leaves the window`);
    return shown;
  }

  function layerOf(element) {
    while (element && !floats(element)) element = element.parentElement;
    return element;
  }

  const pieces = [];
  function add(box, piece, firstHolder) {
    const shown = isEmpty(box) ? box : shownPart(box, piece, firstHolder);
    if (!isEmpty(shown)) pieces.push({ ...piece, box: shown, layer: layerOf(piece.element) });
  }

  /** A text box may keep its padding free for buttons. */
  function boxOf(control) {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    if (control.localName !== 'input') return { left, right, top, bottom };
    const { paddingLeft, paddingRight } = styleOf(control);
    return { left: left + parseFloat(paddingLeft), right: right - parseFloat(paddingRight), top, bottom };
  }

  for (const element of root.querySelectorAll(CONTROLS))
    if (isShown(element) && !element.parentElement.closest(DRAWN_BY_ITSELF))
      add(boxOf(element), { element, name: nameOf(element), isControl: true }, containerOf(element));

  const range = document.createRange();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode;
    if (!data.trim() || element.closest(DRAWN_BY_ITSELF) || !isShown(element)) continue;
    // Spaces may hang past the end of a line.
    const words = /^(pre-wrap|break-spaces)$/.test(styleOf(element).whiteSpace) ? /\S+/g : /\S(.*\S)?/gs;
    for (const { index, 0: text } of data.matchAll(words)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + text.length);
      for (const { left, right, top, bottom, height } of range.getClientRects()) {
        // A font's box is taller than its letters, and those of two close lines overlap.
        const box = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
        add(box, { element, name: quote(data), isControl: false }, element);
      }
    }
  }

  const holds = (outer, inner) =>
    outer.element === inner.element || (outer.isControl && outer.element.contains(inner.element));
  pieces.sort((one, other) => one.box.top - other.box.top);
  for (const [index, one] of pieces.entries())
    for (let next = index + 1; pieces[next]?.box.top < one.box.bottom; next++) {
      const other = pieces[next];
      if (one.layer === other.layer && !holds(one, other) && !holds(other, one) && !isEmpty(common(one.box, other.box)))
        faults.add(`${one.name} overlaps ${other.name}`);
    }

  for (const element of root.querySelectorAll(whole))
    if (element.scrollHeight > element.clientHeight + SLACK) faults.add(`${nameOf(element)} shows only in part`);

  if (root !== document.body && leavesUpOrDown(root.getBoundingClientRect(), { top: 0, bottom: innerHeight }))
    faults.add(`${nameOf(root)} leaves the window`);

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.add('the page scrolls sideways');
  return [...faults];
}

/** Resizes the page to each size and expects no fault there. It ends at the size that it had. */
export async function expectSoundLayout(page, { state = 'the page', sizes = SIZES, ...options } = {}) {
  const before = page.viewportSize();
  for (const size of sizes) {
    await page.setViewportSize(size);
    // The editor takes its new size a frame or two later.
    await expect
      .configure({ soft: true })
      .poll(() => page.evaluate(findLayoutFaults, options), {
        message: `${state} at ${size.width}x${size.height}`,
        timeout: 3000,
      })
      .toEqual([]);
  }
  await page.setViewportSize(before);
}
