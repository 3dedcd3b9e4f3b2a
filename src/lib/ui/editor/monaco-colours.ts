import '../highlight/colours.css';
import type { JinjaOptions } from '../../jinja/options';
import type { Origin } from '../highlight/highlighter.svelte';
import { templateTokens, type Token } from '../highlight/tokens';
import { PAUSE_MS } from '../state/assistance.svelte';
import { monaco } from './monaco-setup';

/** A longer text is coloured in a pause, since it would hold up the output. */
const MAX_LENGTH_AT_ONCE = 3000;
const MAX_LENGTH_IN_PAUSE = 100_000;

/** Colours the SQL or shell around a template's tags. Monaco's own grammar colours what is inside them. */
export class HostColours {
  readonly #decorations: monaco.editor.IEditorDecorationsCollection;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly editor: monaco.editor.IStandaloneCodeEditor) {
    this.#decorations = editor.createDecorationsCollection();
  }

  /** Until it runs, the colours that there are move with their text. */
  update(origin: Origin, options: Partial<JinjaOptions>): void {
    this.dispose();
    const model = this.editor.getModel()!;
    if (origin.language === 'python') return;
    const decorationOf = ({ start, end, kind }: Token): monaco.editor.IModelDeltaDecoration => ({
      range: monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)),
      options: {
        ...(kind === 'tag' ? { className: 'tag-tint' } : { inlineClassName: `syntax ${kind}` }),
        stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
      },
    });
    this.#timer = setTimeout(
      () => {
        const tokens = templateTokens(model.getValue(), origin, options, MAX_LENGTH_IN_PAUSE);
        this.#decorations.set(tokens.filter(({ kind }) => kind).map(decorationOf));
      },
      model.getValueLength() > MAX_LENGTH_AT_ONCE ? PAUSE_MS : 0,
    );
  }

  dispose(): void {
    clearTimeout(this.#timer);
  }
}
