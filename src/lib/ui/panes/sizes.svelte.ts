import { onDevice } from '../state/storage';

/** Each size that can be dragged, and its unit. A share of the window suits the next window better than pixels do. */
const UNITS = { 'side-width': 'vw', 'source-width': 'vw', 'source-height': 'vh', 'panel-height': 'vh' };
export type SizeName = keyof typeof UNITS;

const KEY = 'pane-sizes';

/** The sizes that the user has chosen on this device. The workbench's grid sets the rest, and the limits of all. */
class PaneSizes {
  #chosen = $state.raw(onDevice.read<Partial<Record<SizeName, number>>>(KEY) ?? {});

  /** As custom properties. */
  get style(): string {
    const names = (Object.keys(UNITS) as SizeName[]).filter((name) => Number.isFinite(this.#chosen[name]));
    return names.map((name) => `--${name}: ${this.#chosen[name]}${UNITS[name]}`).join('; ');
  }

  set(name: SizeName, size: number | undefined): void {
    this.#chosen = { ...this.#chosen, [name]: size };
  }

  save(): void {
    onDevice.write(KEY, this.#chosen);
  }
}

export const paneSizes = new PaneSizes();
