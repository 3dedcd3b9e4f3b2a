// Turns each lesson.md into data at build time, so that no Markdown parser ships.
import { Marked } from 'marked';
import type { Plugin } from 'vite';

const LAYOUT = /^# (.+?)\n(.+)\n## Your turn\n(.+)\n## Hint\n(.+)$/s;

const markdown = new Marked({
  renderer: {
    link({ href, tokens }) {
      // The root of the site is two folders above a lesson. Other pages load afresh, as the header's links do.
      const target = href.startsWith('/') ? `href="../..${href}" rel="external"` : `href="${href}"`;
      return `<a ${target}>${this.parser.parseInline(tokens)}</a>`;
    },
  },
});

function readSample(text: string) {
  const [code, output] = text.split('\n→ ');
  return { code, output };
}

function readBlocks(source: string) {
  return markdown
    .lexer(source)
    .filter(({ type }) => type !== 'space')
    .map((token) => {
      if (token.type !== 'code') return { html: markdown.parser([token]) };
      return { samples: token.lang === 'sample' ? token.text.split('\n\n').map(readSample) : [{ code: token.text }] };
    });
}

function readLesson(source: string) {
  const [, title, ...parts] = LAYOUT.exec(source.replaceAll('\r\n', '\n')) ?? [];
  if (!title) throw new Error('A lesson needs a "# Title", its prose, "## Your turn" and "## Hint", in that order.');
  const [prose, task, hint] = parts.map(readBlocks);
  return { title, prose, task, hint };
}

export const lessonText = (): Plugin => ({
  name: 'lesson-text',
  transform: {
    filter: { id: /\/lesson\.md$/ },
    handler: (source) => ({ code: `export default ${JSON.stringify(readLesson(source))};`, map: null }),
  },
});
