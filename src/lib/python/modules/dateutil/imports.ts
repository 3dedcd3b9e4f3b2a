import { getAttribute } from '../../attributes';
import { dateutilModule } from '.';

const submodule = (name: string) => [`dateutil.${name}`, () => getAttribute(dateutilModule, name)] as const;

export const MODULES = {
  dateutil: () => dateutilModule,
  ...Object.fromEntries(['parser', 'relativedelta', 'tz'].map(submodule)),
};
