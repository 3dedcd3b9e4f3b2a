import { scanTags, type Tag } from '../assist/tags';
import { DEFAULT_OPTIONS } from '../jinja/options';

/** A template cut into its tags and the plain text between them, to be shown in colour. */
export function tagParts(template: string): { text: string; kind?: Tag['kind'] }[] {
  const tags = scanTags(template, DEFAULT_OPTIONS);
  const parts = tags.flatMap(({ start, end, kind }, index) => [
    { text: template.slice(tags[index - 1]?.end ?? 0, start) },
    { text: template.slice(start, end), kind },
  ]);
  return [...parts, { text: template.slice(tags.at(-1)?.end ?? 0) }].filter(({ text }) => text);
}
