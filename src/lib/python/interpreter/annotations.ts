import { isPython36 } from '../runtime';
import { compileExpression } from './expressions';
import type { Frame } from './frame';
import { session } from './session';
import type { Node } from './syntax/tree';
import type { Unit } from './unit';

const ARE_POSTPONED = /^from +__future__ +import\b.*\bannotations\b/m;

const namesIn = (node: Node): Node[] => (node.name === 'VariableName' ? [node] : node.children.flatMap(namesIn));

/**
 * Raises what Python would in working out the annotations among these nodes: a name that is not defined or, on 3.6,
 * `list[str]` and its kin. Their values are of no use here.
 */
export function compileAnnotations(nodes: Node[], unit: Unit): (frame: Frame) => void {
  const annotations = nodes.filter(({ name }) => name === 'TypeDef').map(({ children }) => children.at(-1)!);
  if (annotations.length === 0 || ARE_POSTPONED.test(unit.text)) return () => {};
  const names = annotations.flatMap(namesIn).map((name) => compileExpression(name, unit));
  const wholes = annotations.map((annotation) => compileExpression(annotation, unit));
  return (frame) => {
    const { lastUnknown } = session();
    session().apart(() => (isPython36() && session().isLoading ? wholes : names).forEach((value) => value(frame)));
    session().lastUnknown = lastUnknown;
  };
}
