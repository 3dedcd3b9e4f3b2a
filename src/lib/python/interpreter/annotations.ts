import { oncePer } from '../once-per';
import { isPython36 } from '../runtime';
import { compileExpression } from './expressions';
import type { Frame } from './frame';
import { session } from './session';
import type { Node, PythonSource } from './syntax/tree';
import type { Unit } from './unit';

const arePostponed = oncePer(({ text }: PythonSource) => /^from +__future__ +import\b.*\bannotations\b/m.test(text));

/** The names that it reads, as in `constr(min_length=LEAST)`, where the keyword is none. */
function namesIn({ name, children }: Node): Node[] {
  if (name === 'LambdaExpression' || children.some((child) => child.name === 'for')) return [];
  return children.flatMap((child, index) => {
    if (child.name !== 'VariableName') return namesIn(child);
    return children[index + 1]?.name === 'AssignOp' ? [] : [child];
  });
}

/**
 * Raises what Python would in working out the annotations among these nodes: a name that is not defined or, on 3.6,
 * `list[str]` and its kin. Their values are of no use here.
 */
export function compileAnnotations(nodes: Node[], unit: Unit): (frame: Frame) => void {
  const annotations = nodes.filter(({ name }) => name === 'TypeDef');
  if (annotations.length === 0 || arePostponed(unit.source)) return () => {};
  const names = annotations.flatMap(namesIn).map((name) => compileExpression(name, unit));
  const wholes = annotations.map(({ children }) => compileExpression(children.at(-1)!, unit));
  return (frame) => {
    const { lastUnknown } = session();
    session().apart(() => (isPython36() && session().isLoading ? wholes : names).forEach((value) => value(frame)));
    session().lastUnknown = lastUnknown;
  };
}
