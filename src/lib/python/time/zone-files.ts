import { onDemandFiles } from '../on-demand';
import type { ZoneEdition, ZoneTable } from './zone';

const FILES = onDemandFiles(
  import.meta.glob<Record<string, ZoneTable | string>>('../recorded/zones/*/*.json', { import: 'default' }),
  'zones/',
);

/** Each large region is in three files, named by the letter at which their places start. */
const FIRST_LETTERS = ['A', 'G', 'N'];

/** The tables that would hold a zone. Text in place of a table names another zone among them. */
export function tablesNear(name: string, edition: ZoneEdition) {
  const [region, place = ''] = name.split('/');
  const file = `${region}-${FIRST_LETTERS.findLast((letter) => letter <= place)}`;
  return (FILES.get(`${edition}/${file}`) ?? FILES.get(`${edition}/other`)!)();
}
