import type { Caret } from '../../assist/caret';
import type { Completion } from '../../assist/completion';
import type { Span } from '../../python/errors';
import type { Playground } from '../state/playground.svelte';
import type { JobArguments } from '../worker/jobs';
import { monaco } from './monaco-setup';

const { CompletionItemKind: Kind } = monaco.languages;

/** In Python, only strings get help. */
const LANGUAGES = ['jinja', 'python'];

/** In the order that they are listed. */
const KINDS: Record<Completion['kind'], monaco.languages.CompletionItemKind> = {
  mock: Kind.Field,
  keyword: Kind.Keyword,
  value: Kind.Variable,
  function: Kind.Function,
  unavailable: Kind.Text,
};

/** Users' text goes into Markdown only between fences that it cannot close. */
function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...Array.from(text.matchAll(/`+/g), ([run]) => run.length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

const escaped = (text: string) => text.replace(/[!-/:-@[-`{-~]/g, '\\$&');

function suggestion(
  { name, kind, detail, type, doc, insert, replaces }: Completion,
  position: monaco.Position,
): monaco.languages.CompletionItem {
  return {
    label: {
      label: name,
      detail: (kind === 'function' ? detail.slice(detail.indexOf('(')) : `  ${detail}`)
        .replace(/\n/g, ' ')
        .replace(/(?<=.{34}).{2,}/, '…'),
      description: doc,
    },
    kind: KINDS[kind],
    detail: type && type !== detail ? `${detail} (${type})` : detail,
    documentation: doc,
    insertText: insert,
    // A key's completion replaces the dot too, in case it needs brackets.
    filterText: insert === name ? name : `.${name}`,
    sortText: Object.keys(KINDS).indexOf(kind) + name.toLowerCase(),
    range: monaco.Range.fromPositions(position.delta(0, -replaces), position),
  };
}

/** Completion, signature help and hover, all answered by the playground's assistant. */
export function registerAssistance(
  playground: Playground,
  caretAt: (position: monaco.Position) => Caret,
  rangeOf: (span: Span) => monaco.Range,
): monaco.IDisposable[] {
  const ask = async <Name extends 'complete' | 'signatureAt' | 'hoverAt'>(name: Name, position: monaco.Position) =>
    (await playground.assistant.ask(name, playground.pinned(), ...([caretAt(position)] as JobArguments<Name>))).result;
  return [
    monaco.languages.registerCompletionItemProvider(LANGUAGES, {
      triggerCharacters: ['.', '|', ' ', "'", '"'],
      provideCompletionItems: async (_, position) => ({
        suggestions: (await ask('complete', position))?.map((item) => suggestion(item, position)) ?? [],
      }),
    }),
    monaco.languages.registerSignatureHelpProvider(LANGUAGES, {
      signatureHelpTriggerCharacters: ['(', ','],
      signatureHelpRetriggerCharacters: [')', '='],
      async provideSignatureHelp(_, position) {
        const call = await ask('signatureAt', position);
        if (!call) return undefined;
        let offset = call.name.length + 1;
        const parameters = call.parameters.map(({ length }) => ({
          label: [offset, (offset += length + 2) - 2] as [number, number],
        }));
        const signature = { label: `${call.name}(${call.parameters.join(', ')})`, documentation: call.doc, parameters };
        return { value: { signatures: [signature], activeSignature: 0, activeParameter: call.active }, dispose() {} };
      },
    }),
    monaco.languages.registerHoverProvider(LANGUAGES, {
      async provideHover(_, position) {
        const hover = await ask('hoverAt', position);
        if (!hover) return undefined;
        const { place, title, type, value, doc } = hover;
        const parts = [
          `**${escaped(title.replace(/\s+/g, ' '))}**${type ? ` \`${type}\`` : ''}`,
          value === undefined ? '' : fenced(value),
          escaped(doc.join(' ')),
        ];
        return { range: place && rangeOf(place), contents: [{ value: parts.filter(Boolean).join('\n\n') }] };
      },
    }),
  ];
}
