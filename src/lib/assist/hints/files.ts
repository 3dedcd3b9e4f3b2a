import { findSource } from '../../jinja/template';
import { repr } from '../../python/repr';
import { asString } from '../../python/value';
import type { FullScenario } from '../../scenario/scenario';
import { stringOf } from '../tree';
import { asOneExpression } from './braces';
import { mistake, replace, within, type Finding } from './finding';
import { nearest, type Investigation } from './investigation';
import { fileEnding } from '../../airflow/task/fields';
import { shorten } from '../wording';

const similarFile = (path: string, files: string[]) =>
  nearest(path, files) ?? files.find((file) => file.split('/').at(-1) === path.split('/').at(-1));

const addFile = (path: string, { files }: FullScenario) =>
  !path.includes('..') && { label: 'Add the file', changes: { files: { ...files, [path]: '' } } };

export function* fileNames({ fileNames, scenario, templateScope }: Investigation): Generator<Finding> {
  for (const tree of fileNames) {
    const { text } = tree.source;
    if (findSource(text)) continue;
    const whole = within({ tree }, 0, tree.text.length);
    const ending = fileEnding(text, scenario);
    const cause = `A string that ends in \`${ending}\` is taken for the name of a template file`;
    const asCommand = replace(within(whole, whole.end, whole.end), ' ', 'Add a trailing space');
    const expression = asOneExpression(text);
    const similar = similarFile(text, Object.keys(scenario.files));
    if (expression && findSource(asString(templateScope.evaluate(expression) ?? null) ?? '')) {
      const message = `${cause}, and the name itself is never rendered. An \`include\` can work out the name.`;
      yield mistake(
        'template-in-file-name',
        whole,
        message,
        replace(whole, `{% include ${expression} %}`, 'Use an include'),
      );
    } else if (similar && !/\s/.test(text)) {
      yield mistake(
        'taken-for-file',
        whole,
        `${cause}, and there is no \`${text}\`. There is a \`${similar}\`.`,
        replace(whole, similar),
      );
    } else if (!/\s|\{\{|\.(ba)?sh$/.test(text)) {
      yield mistake('taken-for-file', whole, `${cause}, and there is no \`${text}\`.`, addFile(text, scenario));
    } else {
      const message = `${cause}, so Airflow looks for \`${shorten(text, 60)}\` in the DAG's folder. A space at the end makes it a command.`;
      yield mistake('taken-for-file', whole, message, asCommand);
    }
  }
}

export function* missingIncludes(investigation: Investigation): Generator<Finding> {
  const { outcome, scenario } = investigation;
  if (!('error' in outcome) || outcome.error !== 'TemplateNotFound') return;
  for (const site of investigation.sitesOf('Literal')) {
    const [path, { statement }] = [stringOf(site.node), site];
    const isRequired =
      statement.typename === 'Include' ? !statement.ignoreMissing : /^(Import|Extends)$/.test(statement.typename);
    if (!isRequired || site.parent || path === undefined || findSource(path)) continue;
    const similar = similarFile(path, Object.keys(scenario.files));
    const message = `There is no file \`${path}\`. Paths count from the DAG's folder, not from the file that names them.`;
    yield mistake('missing-file', site, message, similar ? replace(site, repr(similar)) : addFile(path, scenario));
  }
}
