import { PyFunction } from '../interpreter/functions';
import { unknownImport } from '../interpreter/importer';
import { OpenModule } from '../interpreter/open-module';
import { handOver } from '../interpreter/reach';
import { environ } from './os/environ';

/** `load_dotenv` sets variables from a file of the worker's, so whatever reads one afterwards rests on it. */
function loadDotenv() {
  const result = unknownImport('dotenv.load_dotenv');
  handOver([environ()], result);
  return result;
}

export const dotenvModule = () =>
  new OpenModule('dotenv', (name) =>
    name === 'load_dotenv' ? new PyFunction(name, loadDotenv) : unknownImport(`dotenv.${name}`),
  );
