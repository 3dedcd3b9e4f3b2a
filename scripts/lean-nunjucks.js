// nunjucks is ES5, which bundlers cannot shake. This drops the parts of its parser that `jinja/syntax` replaces.

/** The methods that we inherit, and those that they call on their way to ours. */
const INHERITED =
  'init|skipSymbol|parseExpression|parseOr|parseAnd|parseNot|parseExtends|parseStatement|parseUntilBlocks';

/** Statements to drop from each file, by how they start. The version is pinned, and a pattern that finds nothing fails. */
const DROPPED = {
  parser: [new RegExp(`^_proto\\.(?!(${INHERITED}) )`), /^parse: /],
  lexer: [/^var Tokenizer = /, /^lex: /, /^function token\(/, /^var lib = /],
  object: [/^var EventEmitter = /, /^var EmitterObj = /, /^EmitterObj: /],
  nodes: [/^function (print|printNodes|traverseAndCheck)\(/, /^printNodes: /],
  lib: [
    /^function (?!hasOwnProp|indexOf|keys_|extend)/,
    /^_exports\.(?!keys|_assign|indexOf)/,
    /^if \(Object/,
    /^var escape/,
  ],
};

function* statementsIn(node) {
  const children = node.body?.body ?? node.body ?? node.properties;
  if (Array.isArray(children)) yield* children;
  for (const child of Array.isArray(children) ? children : []) {
    const inner = child.declarations?.[0].init?.callee ?? child.expression?.right;
    if (
      inner &&
      /^(Function|Object)Expression$/.test(inner.type) &&
      !child.expression?.left.object?.name?.startsWith('_')
    )
      yield* statementsIn(inner);
  }
}

/** @returns {import('vite').Plugin} */
export function leanNunjucks() {
  return {
    name: 'lean-nunjucks',
    apply: 'build',
    transform(code, id) {
      const rules = DROPPED[/nunjucks\/src\/(\w+)\.js$/.exec(id)?.[1]];
      if (!rules) return null;
      const statements = [...statementsIn(this.parse(code))];
      const dropped = rules.flatMap((rule) => {
        const found = statements.filter(({ start, end }) => rule.test(code.slice(start, end)));
        return found.length > 0 ? found : this.error(`Nothing in ${id} matches ${rule}`);
      });
      let lean = '';
      let position = 0;
      for (const { start, end } of dropped.sort((a, b) => a.start - b.start)) {
        lean += code.slice(position, Math.max(start, position));
        position = Math.max(position, end + Number(code[end] === ','));
      }
      return { code: lean + code.slice(position), map: null };
    },
  };
}
