// The page uses this too, so it imports nothing of the engine.

const BLANK_OR_COMMENT = String.raw`\s|\(|(--|#)[^\n]*\n|/\*((?!\*/)[^])*\*/`;
const STATEMENTS = 'select|with|insert|update|delete|merge|create|alter|drop|call|begin|copy|unload|grant';
/** A shell has commands of these names too. */
const SHARED_WORDS = String.raw`(truncate|declare)(?!\s+-)|export\s+(data|table|model)`;
const SQL_START = new RegExp(String.raw`^(${BLANK_OR_COMMENT})*(${STATEMENTS}|${SHARED_WORDS})\s`, 'i');

export const startsAsSql = (text: string) => SQL_START.test(text.slice(0, 5000));
