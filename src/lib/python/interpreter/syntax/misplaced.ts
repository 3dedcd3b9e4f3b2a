import type { PyError } from '../../errors';
import { isPython36 } from '../../runtime';
import { syntaxError } from './certain-errors';
import { inBrackets, isComma, splitAt, type Node } from './tree';

// The syntax errors that Python's compiler finds and Lezer's grammar allows.

type Fault = [node: Node, message: string];

interface Place {
  isInFunction: boolean;
  isInLoop: boolean;
}

function inArguments(list: Node, textOf: (node: Node) => string): Fault | undefined {
  const nodes = inBrackets(list);
  if (nodes.some(({ name }) => name === 'for')) return undefined;
  const keywords = new Set<string>();
  let isUnpacked = false;
  for (const [first, second] of splitAt(nodes, isComma)) {
    if (second && textOf(second) === '=') {
      const name = textOf(first);
      if (keywords.has(name)) return [first, `keyword argument repeated${isPython36() ? '' : `: ${name}`}`];
      keywords.add(name);
    } else if (first.name === '**') isUnpacked = true;
    else if (first.name !== '*' && (isUnpacked || keywords.size > 0))
      return [list.children.at(-1)!, `positional argument follows keyword argument${isUnpacked ? ' unpacking' : ''}`];
  }
}

function inParameters({ children }: Node, textOf: (node: Node) => string): Fault | undefined {
  const names = new Set<string>();
  let needsDefault = false;
  let isKeywordOnly = false;
  for (const group of splitAt(children, (node) => isComma(node) || /^[()]$/.test(node.name))) {
    const name = group.find((node) => node.name === 'VariableName');
    const hasDefault = group.some((node) => node.name === 'AssignOp');
    isKeywordOnly ||= group[0].name.startsWith('*');
    if (!name) continue;
    if (names.has(textOf(name))) return [name, `duplicate argument '${textOf(name)}' in function definition`];
    if (needsDefault && !hasDefault && !isKeywordOnly) {
      const old = 'non-default argument follows default argument';
      return [name, isPython36() ? old : 'parameter without a default follows parameter with a default'];
    }
    names.add(textOf(name));
    needsDefault ||= hasDefault;
  }
}

function faultOf(node: Node, { isInFunction, isInLoop }: Place, textOf: (node: Node) => string): Fault | undefined {
  switch (node.name) {
    case 'ArgList':
      return inArguments(node, textOf);
    case 'ParamList':
      return inParameters(node, textOf);
    case 'ReturnStatement':
    case 'YieldStatement':
      return isInFunction ? undefined : [node, `'${node.children[0].name}' outside function`];
    case 'BreakStatement':
      return isInLoop ? undefined : [node, "'break' outside loop"];
    case 'ContinueStatement':
      return isInLoop ? undefined : [node, "'continue' not properly in loop"];
  }
}

function placeOf(child: Node, parent: Node, outer: Place): Place {
  if (parent.name === 'FunctionDefinition' || parent.name === 'ClassDefinition')
    return { isInFunction: parent.name === 'FunctionDefinition', isInLoop: false };
  const isLoop = parent.name === 'ForStatement' || parent.name === 'WhileStatement';
  return isLoop && child === parent.children.find(({ name }) => name === 'Body') ? { ...outer, isInLoop: true } : outer;
}

export function findMisplaced(root: Node, text: string, fileName: string): PyError | undefined {
  const textOf = ({ start, end }: Node) => text.slice(start, end);
  function search(node: Node, place: Place): Fault | undefined {
    let fault = faultOf(node, place, textOf);
    for (const child of node.children) fault ??= search(child, placeOf(child, node, place));
    return fault;
  }
  const fault = search(root, { isInFunction: false, isInLoop: false });
  return fault && syntaxError(text, fileName, fault[0].start, fault[1]);
}
