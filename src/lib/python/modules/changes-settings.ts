import { Module } from '../callable';
import { Unreadable } from '../interpreter/syntax/tree';
import { func } from '../type';

/** A function that changes how a library behaves from then on. Passing over it would give wrong values elsewhere. */
export const changesSettings = (module: string, name: string) =>
  func(`def ${name}(*args, **kwargs)`, 'Not simulated.', () => {
    throw new Unreadable(`${module}.${name}, which changes what other code gives; remove the call to try the rest`);
  });

export const localeModule = new Module('locale', () => [changesSettings('locale', 'setlocale')]);
