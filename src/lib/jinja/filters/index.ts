import { ENCODING_FILTERS } from './encoding';
import { NUMBER_FILTERS } from './numbers';
import { ORDERING_FILTERS } from './ordering';
import { SELECTION_FILTERS } from './selection';
import { SEQUENCE_FILTERS } from './sequences';
import { STRING_FILTERS } from './strings';

export const JINJA_FILTERS = [
  ...STRING_FILTERS,
  ...NUMBER_FILTERS,
  ...SEQUENCE_FILTERS,
  ...ORDERING_FILTERS,
  ...SELECTION_FILTERS,
  ...ENCODING_FILTERS,
];
