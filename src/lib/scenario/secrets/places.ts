import { checkCount, weakened, type Clue, type Found, type Search } from './found';
import { looksRandom, secretsInValue } from './values';
import { quotedValue, valueAt } from './written-value';

// Values that are secrets for where they stand: in a command, a statement, a URL or a pair of name and value.

const pattern = (source: TemplateStringsArray, ...parts: string[]) => new RegExp(String.raw(source, ...parts), 'dgi');

/** Commands, and what comes just before the password among their arguments. A group catches a quote that is open. */
const COMMANDS: [names: string, before: RegExp][] = [
  ['curl|https?|wget', /\s(?:-[a-zA-Z]{0,4}[uU]|--(?:proxy-)?user|--auth|-a)[ =]*(["']?)[^\s:"']*:(?!\/\/)/g],
  ['mysql[a-z]*|mariadb[a-z-]*|7za?|(?:un)?rar', /\s-p(?=\S)(?!\d+:\d)/g],
  ['sshpass', /^\S+\s+-p\s*/g],
  [
    '(?:docker|podman|az|oc|cf|registry|skopeo) login|mongo[a-z]*|beeline|cqlsh|cypher-shell|twine',
    /\s-p[ =]+(?!\d+:\d)/g,
  ],
  ['vsql|ldap[a-z]+', /\s-w\s+/g],
  ['sqlcmd|bcp|[io]sql|sqsh|(?:un)?zip|mosquitto_[a-z]+', /\s-P\s*/g],
  ['redis-cli', /\s-a\s+/g],
  ['openssl', /\s-k\s+|\s(["']?)pass:/g],
  [
    'sqlplus|sqlldr|(?:exp|imp)dp|rman|connect(?= \\S+/\\S+@)',
    /^\S+(?:\s+-\w+)*\s+(?:userid=|target )?(["']?)[\w$#\ue000]+\//g,
  ],
  ['lftp', /\s-u\s*(["']?)[^\s,"']+,/g],
  ['smbclient', /\s-U\s*(["']?)[^\s%"']+%/g],
  ['htpasswd', /\s-\w*b\w*\s.*\s(?=\S+\s*$)/g],
  ['\\.logon', /^\S+\s+[^\s,]+,\s*/g],
  ['vault login', /^vault login\s+(?![-\w]+=)/g],
];
const COMMAND_LINES = COMMANDS.map(([names, before]) => ({
  line: pattern`(?<![\w.-])(${names})(?=\s)(?:\\\r?\n|"[^"\n]{0,500}"|'[^'\n]{0,500}'|[^\n;|&]|[;&](?![\s&])){0,2000}`,
  before,
}));

const ANY_COMMAND = new RegExp(`(?:${COMMANDS.map(([names]) => names).join('|')})\\s`, 'i');

/** Each ends where a password starts. */
const PHRASES: [reason: string, before: RegExp, strength: Clue['strength']][] = [
  ['IDENTIFIED BY', /\bidentified\s+(?:with\s+\S+\s+)?by\s+(?:password\s+|values\s+)?(?!random\b)/gi, 'certain'],
  ['password', /\bpassword(?:\s*\(|\s+for\s+\S+\s*=)\s*(?=')/gi, 'certain'],
  ['encryption key', /\b(?:pgp_sym|aes)_(?:en|de)crypt\w*\s*\([^,\n]{1,200},\s*(?=')/gi, 'certain'],
  [
    'password',
    /\becho\s+(?:-n\s+)?(?=\S{1,200}\s*\|\s*(?:sudo -S|kinit|[^|\n]{0,200}--pass\w+-(?:stdin|fd)))/g,
    'certain',
  ],
  ['password', /\becho\s+["']?\w+:(?=\S{1,200}\s*\|\s*(?:sudo )?chpasswd)/g, 'certain'],
  ['password', /^[\w.*-]+:(?:\d{4,5}|\*):[\w*-]+:[\w*-]+:(?=\S+$)/gm, 'likely'],
  ['bearer token', /\bBearer +/g, 'likely'],
  ['basic credentials', /\bBasic +(?=[A-Za-z\d+/]{12})/g, 'possible'],
];

/** Each catches the password itself. */
const IN_ADDRESSES = [
  pattern`:(?:\\?/){2}[^\s/"':?#]{0,200}:(?![\d\ue000]*(?:[/?#,;]|\\/))([^\s/"'\\]{1,300}|[^\s"'@\\]{1,300})@(?=[\w\ue000\[{$%/])`,
  pattern`\bjdbc:oracle:\w+:[\w\ue000]+/([^\s"'@]{1,200})@`,
  pattern`\w:([^\s:"'@]{1,200})@tcp\(`,
];
const URL_USER = pattern`\b(?:https?|git):(?:\\?/){2}([^\s/"':@?#]{8,300})(?::(?:x-oauth-basic)?)?@`;

const QUOTE = String.raw`\\{0,3}["']?`;
const NAME = String.raw`${QUOTE}(?<name>[\w./-]{2,120})${QUOTE}`;
const NAME_KEY = String.raw`\b(?:parameter)?(?:name|key)${QUOTE} ?[:= ] *`;
const VALUE_KEY = String.raw`${QUOTE}(?:--)?(?:parameter)?value${QUOTE} ?[:= ] *`;
/** Each catches a name, and ends where its value starts. */
const PAIRS = [
  pattern`${NAME_KEY}${NAME}[,\s]{1,80}(?:--type \w+ )?${VALUE_KEY}`,
  pattern`(?:[{]|- )\s{0,80}${VALUE_KEY}(?=\S{1,500}[,\s]{1,80}${QUOTE}${NAME_KEY}${NAME})`,
  pattern`<name>${NAME}</name>\s{0,80}<value>`,
  pattern`\b(?:variables (?:set|-s|--set)|configure set|config set|conf\.set\(|setenv|setx) *${NAME}[, ]+`,
];
const ALIASED = /'([^'\n]{1,500})'\s+as\s+(\w{2,120})/dgi;
const INSERT = /\binsert\s+into\s+\S+\s*\(([^()]{1,2000})\)\s*values\s*\(((?:'[^'\n]{0,500}'|[^'();]){1,2000})/dgi;

const certain = (reason: string): Clue => ({ reason, strength: 'certain' });
const startOf = (match: RegExpMatchArray, group: number) => match.indices?.[group]?.[0] ?? 0;

function secretsAt(text: string, position: number, clue?: Clue, openQuote?: string): Found[] {
  if (!clue) return [];
  const value = openQuote ? quotedValue(text, position, openQuote) : valueAt(text, position);
  return !value.isQuoted && value.text.startsWith('-') ? [] : secretsInValue(value.text, value.start, clue);
}

function* inCommands(text: string): Generator<Found> {
  if (!ANY_COMMAND.test(text)) return;
  for (const { line, before } of COMMAND_LINES)
    for (const { 0: command, 1: name, index } of text.matchAll(line))
      for (const { 0: option, 1: quote, index: at } of command.matchAll(before)) {
        const start = index + at + option.length;
        // Oracle's tools write user/password@database.
        const end = option.endsWith('/') ? command.indexOf('@', at + option.length) : -1;
        yield* secretsAt(end < 0 ? text : text.slice(0, index + end), start, certain(`${name} password`), quote);
      }
}

function* inAddresses(text: string): Generator<Found> {
  if (!text.includes('@')) return;
  const reason = 'credentials in a URL';
  for (const address of IN_ADDRESSES)
    for (const match of text.matchAll(address))
      for (const found of secretsInValue(match[1], startOf(match, 1), certain('password'))) yield { ...found, reason };
  for (const match of text.matchAll(URL_USER))
    if (looksRandom(match[1])) yield* secretsInValue(match[1], startOf(match, 1), certain(reason));
}

function* inPairs(text: string, clueIn: Search['clueIn']): Generator<Found> {
  for (const pair of /value|set/i.test(text) ? PAIRS : [])
    for (const { 0: before, groups, index } of text.matchAll(pair))
      yield* secretsAt(text, index + before.length, clueIn(groups?.name ?? ''));
  for (const match of text.matchAll(ALIASED)) yield* secretsAt(text, match.index, weakened(clueIn(match[2]), 'likely'));
  for (const match of text.matchAll(INSERT)) {
    const columns = match[1].split(',');
    const values = [...match[2].matchAll(/'[^']*'|[^\s,][^,]*/g)].slice(0, columns.length);
    for (const [column, { 0: value, index }] of values.entries())
      if (value.startsWith("'")) yield* secretsAt(text, startOf(match, 2) + index, clueIn(columns[column].trim()));
  }
}

function* inPhrases(text: string): Generator<Found> {
  for (const [reason, before, strength] of PHRASES)
    for (const { 0: phrase, index } of text.matchAll(before))
      yield* secretsAt(text, index + phrase.length, { reason, strength });
}

export function placedValues(text: string, clueIn: Search['clueIn']): Found[] {
  const found: Found[] = [];
  for (const places of [inCommands(text), inAddresses(text), inPairs(text, clueIn), inPhrases(text)])
    for (const one of places) checkCount(found.push(one));
  return found;
}
