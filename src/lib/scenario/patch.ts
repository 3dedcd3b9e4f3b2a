import type { Scenario } from './scenario';

/** Fields to set. Its `files` are only those that change or are new: a folder is too large to copy for each fix. */
export type Patch = Scenario;

/** The fields of a patch as they are to stand in a scenario. */
export const changesOf = (patch: Patch, { files }: Scenario): Scenario =>
  patch.files ? { ...patch, files: { ...files, ...patch.files } } : patch;

export const patched = <Base extends Scenario>(base: Base, patch: Patch): Base => ({
  ...base,
  ...changesOf(patch, base),
});
