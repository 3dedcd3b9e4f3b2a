export { OBJECTS_1 } from '../versions/objects/airflow-1';
export { OBJECTS_2 } from '../versions/objects/airflow-2';
export { OBJECTS_3 } from '../versions/objects/airflow-3';
export { ConnectionAccessor } from './connection';
export { dagOf, taskOf } from './dag';
export { OutletEvents } from './mappings';
export { dagRunOf, taskInstanceOf } from './run';
export { Settings } from './settings';
