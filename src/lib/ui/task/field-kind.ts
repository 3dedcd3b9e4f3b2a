import type { Scenario } from '../../scenario/scenario';

// Switching between the two kinds of field and back gives the text that was typed.

export function asListOrDict(text: string): Scenario {
  const alreadyIs = /^\s*(\[|\{\s*["'}])/.test(text);
  return { template: '', templateJson: alreadyIs ? text : JSON.stringify([text], null, 2) };
}

export function asText(json: string): Scenario {
  // eslint-disable-next-line no-control-regex -- JSON allows no raw control character in a string.
  const onlyItem = /^\[\s*("(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")\s*\]$/.exec(json.trim())?.[1];
  return { template: onlyItem ? JSON.parse(onlyItem) : json, templateJson: null };
}
