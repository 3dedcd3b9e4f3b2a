import { className } from '../attributes';
import { repr, str } from '../repr';
import { formats } from '../text/on-demand';
import { defineType, property, type Member, type PyType } from '../type';
import { PyObject } from '../value';
import { intMembers } from './number-methods';
import { inheritedStrMembers } from './str';

/** These hand back the member itself where they change nothing, and it prints unlike its value. */
const KEEPS_THE_MEMBER = /^format|partition$/;

export function defineEnum(key: string, base: 'int' | 'str'): PyType {
  const members = (): Member<EnumMember>[] => [
    ...(base === 'int' ? intMembers() : inheritedStrMembers().filter(({ name }) => !KEEPS_THE_MEMBER.test(name))),
    property('name', "The member's name.", (self) => self.name),
    property('value', "The member's plain value.", (self) => self.value),
  ];
  return defineType(key, members);
}

/** A member of an enum that is also a str or an int. */
export class EnumMember extends PyObject {
  constructor(
    readonly type: PyType,
    readonly name: string,
    readonly value: string | bigint,
    readonly printsValue: boolean,
  ) {
    super();
  }

  plain = () => this.value;
  repr = (): string => `<${className(this)}.${this.name}: ${repr(this.value)}>`;
  str = (): string => (this.printsValue ? str(this.value) : `${className(this)}.${this.name}`);
  format = (spec: string) => formats().formatValue(this.printsValue ? this.value : this.str(), spec);
}
