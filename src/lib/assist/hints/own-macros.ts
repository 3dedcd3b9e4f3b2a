import { hasDagFile, MACROS_FILE, type FullScenario } from '../../scenario/scenario';
import type { Advice, Edit } from './finding';
import { addingEntry, findDagCall, pythonFile, type DagCall, type PythonFile } from './python-file';

type Table = 'user_defined_macros' | 'user_defined_filters';

function appending(file: PythonFile, table: Table, name: string): Edit[] {
  const line = file.definitionOf(table) ? `${table}["${name}"] = ${name}` : `${table} = {"${name}": ${name}}`;
  const gap = file.lineEnd.repeat(file.text.endsWith('\n') ? 1 : 2);
  return [file.inserting(file.text.length, gap + line + file.lineEnd)];
}

function passing(dagCall: DagCall, table: Table, name: string): Edit[] | undefined {
  const own = dagCall.file.definitionOf(name);
  const edit = addingEntry(dagCall, table, `"${name}": ${name}`);
  if (!edit || (own && own.start > dagCall.call.start)) return undefined;
  return [edit, ...(own ? [] : dagCall.file.importing(`from macros import ${name}`))];
}

/** For a name that the user's Python defines, but never hands to the DAG. */
export function adviseOwn(name: string, table: Table, scenario: FullScenario): Advice | undefined {
  const dagCall = findDagCall(scenario);
  const macros = scenario.python ? pythonFile(MACROS_FILE, scenario) : undefined;
  const home = [dagCall?.file, macros].find((file) => file?.definitionOf(name));
  if (!home) return undefined;
  const edits = hasDagFile(scenario) ? dagCall && passing(dagCall, table, name) : appending(home, table, name);
  return [
    `\`${home.name}\` defines it, but a template sees only what the DAG is given: \`${table}={"${name}": ${name}}\`.`,
    edits && { label: `Add it to ${table}`, edits },
  ];
}
