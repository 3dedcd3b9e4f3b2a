import { NotSimulated } from './errors';
import type { PyType } from './type';
import { PyObject, type Keywords, type Value } from './value';

/** What an unknown import or call gives. It can be stored and passed on, and any look at it is not simulated. */
export class Opaque extends PyObject {
  readonly isStandIn = true;

  constructor(
    /** What is not simulated. */
    readonly reason: string,
    /** The dotted name that it was imported by, until something is done to it. */
    readonly path?: string,
  ) {
    super();
  }

  fail(): never {
    throw new NotSimulated(this.reason);
  }

  get type(): PyType {
    return this.fail();
  }

  plain = this.fail;
  target = this.fail;
  repr = this.fail;
  bool = this.fail;
  equals = this.fail;
  iter = this.fail;
  contains = this.fail;
  item = this.fail;
  slice = this.fail;

  call(args: Value[], keywords: Keywords): never {
    throw Object.assign(new NotSimulated(this.reason), { call: { callee: this, args, keywords } });
  }
}
