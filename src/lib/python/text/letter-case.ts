const CASED = /\p{Cased}/u;

// The few letters whose title case is neither their upper case nor the start of it.
const DIGRAPHS = ['ǄǅǆǄ', 'ǇǈǉǇ', 'ǊǋǌǊ', 'ǱǲǳǱ'];

function titleCase(character: string): string {
  const digraph = DIGRAPHS.find((forms) => forms.includes(character));
  if (digraph) return digraph[1];
  if (/\p{Script=Georgian}/u.test(character)) return character;
  const [first, ...rest] = character.toUpperCase();
  return first + rest.join('').toLowerCase();
}

export function capitalize(text: string): string {
  const [first] = text;
  // The whole text is lowered at once, because a final sigma depends on the letter before it.
  return first === undefined ? '' : titleCase(first) + text.toLowerCase().slice(first.toLowerCase().length);
}

export const title = (text: string) => text.replace(/\p{Cased}+/gu, capitalize);

export function swapCase(text: string): string {
  return text.replace(/(\p{Uppercase}+)|\p{Lowercase}+/gu, (run, upper) =>
    upper ? run.toLowerCase() : run.toUpperCase(),
  );
}

export function foldCase(text: string): string {
  return text.replace(/\p{Cased}/gu, (letter) =>
    letter === 'ı' ? letter : letter.toLowerCase().toUpperCase().toLowerCase(),
  );
}

export const isLower = (text: string) => CASED.test(text) && !/[\p{Uppercase}\p{Lt}]/u.test(text);
export const isUpper = (text: string) => CASED.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text);
export const isTitle = (text: string) =>
  CASED.test(text) && !/\p{Cased}[\p{Uppercase}\p{Lt}]|(?<!\p{Cased})\p{Lowercase}/u.test(text);
