const CONTROLS = 'button, a, label, summary, input:is([type=checkbox], [type=radio])';

let first: { control?: Element | null; name?: string | null } = {};

/**
 * Drops the second click of a double click if the first one has put another control under the pointer, such as a
 * confirmation or the next row's ×. A control that looks the same after it has acted says so with `data-once`.
 */
export function ignoreSlip(event: MouseEvent): void {
  const target = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
  // A click on a label is passed on to its box.
  const control = target?.closest('label') ?? target;
  const name = control?.ariaLabel ?? control?.textContent;
  if (event.detail <= 1) first = { control, name };
  else if (control && (control !== first.control || name !== first.name || control.hasAttribute('data-once'))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
