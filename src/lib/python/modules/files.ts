import { NotSimulated } from '../errors';
import { UserClass } from '../interpreter/classes';
import { Instance } from '../interpreter/instance';
import { method } from '../type';
import type { Value } from '../value';
import { pathText, readFile } from './paths';

/** What has not been read yet. Reading takes all of it. */
function takeRest(self: Instance): string {
  const rest = self.attributes.get('_rest') as string;
  self.attributes.set('_rest', '');
  return rest;
}

const lines = (self: Instance) => takeRest(self).match(/[^\n]*\n|[^\n]+/g) ?? [];

let fileClass: UserClass | undefined;

/** `open`, for reading the text of a file that has been added to the scenario. */
export function openFile(path: Value, mode: string): Instance {
  if (mode !== 'r' && mode !== 'rt') throw new NotSimulated(`opening a file in mode ${mode}`);
  fileClass ??= new UserClass('TextIOWrapper', '_io', [], new Map(), {
    findMissing(_, name) {
      throw new NotSimulated(`a file's ${name}`);
    },
  }).declare<Instance>([
    method('def read(self)', '', takeRest),
    method('def readlines(self)', '', lines),
    method('def __iter__(self)', '', lines),
    method('def __enter__(self)', '', (self) => self),
    method('def __exit__(self, *error)', '', () => null),
    method('def close(self)', '', () => null),
  ]);
  const file = new Instance(fileClass);
  file.attributes.set('_rest', readFile(pathText(path)));
  return file;
}
