/* eslint-disable no-control-regex -- Control characters are what a pasted command cannot hold. */

/** One word for a POSIX shell. */
export const word = (text: string) =>
  /^[\w.:+/=@-]+$/.test(text) ? text : `'${text.replaceAll('\0', '').replaceAll("'", `'\\''`)}'`;

/** A command that writes exactly this text to a file. */
export function writeFile(path: string, text: string): string {
  const isPlain = !/[\0-\t\v-\x1f\x7f]/.test(text);
  const escaped = text.replace(/[\\\0-\t\v-\x1f\x7f]/g, (character) =>
    character === '\\' ? '\\\\' : `\\0${character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  return `printf ${isPlain ? `%s ${word(text)}` : `%b ${word(escaped)}`} > ${word(path)}`;
}

/** A command with lines as its input. No line of JSON, or of the Python that we write, is a bare word. */
export const withInput = (command: string, lines: string) => `${command} <<'END'\n${lines}\nEND`;
