import { isIn, SINCE_3 } from '../../airflow/versions/releases';
import { accessOf } from '../tree';
import { addXCom } from './additions';
import { mistake, note, pipeable, replace, type Finding } from './finding';
import type { Investigation } from './investigation';

const MESSAGE =
  'Airflow 3 uses the `default` of `xcom_pull` only beside `map_indexes`, so a missing XCom gives None here. Test for None instead.';

export function* ignoredDefault(investigation: Investigation): Generator<Finding> {
  if (!isIn(SINCE_3, investigation.scenario.airflow)) return;
  for (const site of investigation.sitesOf('FunCall')) {
    const { name, args } = site.node;
    const keywords = new Map(args.keywords);
    const fallback = keywords.get('default');
    if (accessOf(name)?.name !== 'xcom_pull' || !fallback || keywords.has('map_indexes')) continue;
    if (fallback.typename === 'Literal' && fallback.value === null) continue;
    const textOf = (node: typeof fallback) => investigation.siteOf(node).text;
    const others = args.keywords.filter(([keyword]) => keyword !== 'default');
    const given = [...args.positional.map(textOf), ...others.map(([keyword, node]) => `${keyword}=${textOf(node)}`)];
    const pull = `${textOf(name)}(${given.join(', ')})`;
    // `or` would also replace an XCom of 0 or ''.
    const tested = `${pull} if ${pull} is not none else ${pipeable(investigation.siteOf(fallback))}`;
    const repair = replace(site, site.parent ? `(${tested})` : tested, 'Test for None');
    const level = investigation.valueOf(site.node) === null ? mistake : note;
    yield { ...level('xcom-default', site, MESSAGE, repair), setup: addXCom(site, investigation) };
  }
}
