export { ConnectionAccessor } from './connection';
export { dagOf, taskOf } from './dag';
export { OutletEvents } from './mappings';
export { dagRunOf, taskInstanceOf } from './run';
export { Settings } from './settings';
