import { Module } from '../../callable';
import { onDemand } from '../../on-demand';
import { property } from '../../type';
import { relativedeltaModule } from './relativedelta';
import { tzModule } from './tz';

const parser = onDemand(() => import('./parser'));

export const dateutilModule = new Module('dateutil', () => [
  property('relativedelta', 'Steps in months, years and weekdays.', () => relativedeltaModule),
  property('tz', 'Time zones.', () => tzModule),
  property('parser', 'Reads dates from text.', () => parser().parserModule),
]);
