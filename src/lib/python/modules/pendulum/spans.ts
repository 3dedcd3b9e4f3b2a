export { Duration } from './duration';
export { humanize } from './humanize';
export { Interval } from './interval';
