import { DAG_FILE, MACROS_FILE, own, type FullScenario, type Scenario } from '../scenario/scenario';

// A place names the text that it is in: null for the field, a Python file, another field, or one of `files`.

const OTHER_FIELD = 'field:';

export const otherFieldFile = (name: string) => OTHER_FIELD + name;

export const otherFieldOf = (file: string | null, { otherFields }: FullScenario) =>
  file?.startsWith(OTHER_FIELD) && Object.hasOwn(otherFields, file.slice(OTHER_FIELD.length))
    ? file.slice(OTHER_FIELD.length)
    : undefined;

/** The scenario's own field that a name stands for. An added file of the same name counts while that field is unused. */
export function pythonFieldOf(
  file: string | null,
  { python, dagFile, files }: FullScenario,
): 'python' | 'dagFile' | undefined {
  if (file === DAG_FILE && dagFile !== null) return 'dagFile';
  return file === MACROS_FILE && (python || !Object.hasOwn(files, file)) ? 'python' : undefined;
}

export function textIn(file: string | null, scenario: FullScenario): string | undefined {
  if (file === null) return scenario.templateJson ?? String(scenario.template);
  const [python, other] = [pythonFieldOf(file, scenario), otherFieldOf(file, scenario)];
  return python ? scenario[python]! : other === undefined ? own(scenario.files, file) : scenario.otherFields[other];
}

export function withTextIn(file: string | null, text: string, scenario: FullScenario): Scenario {
  if (file === null) return scenario.templateJson === null ? { template: text } : { templateJson: text };
  const [python, other] = [pythonFieldOf(file, scenario), otherFieldOf(file, scenario)];
  if (python) return { [python]: text };
  return other === undefined
    ? { files: { ...scenario.files, [file]: text } }
    : { otherFields: { ...scenario.otherFields, [other]: text } };
}
