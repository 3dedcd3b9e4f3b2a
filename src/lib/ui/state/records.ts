export const without = <T>(record: Record<string, T>, name: string) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));

export const renamed = <T>(record: Record<string, T>, from: string, to: string) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]));

/** `name`, or `name_2` and so on, before any file ending. */
export function unusedName(record: Record<string, unknown>, stem: string, ending = ''): string {
  for (let count = 1; ; count++) {
    const name = `${stem}${count > 1 ? `_${count}` : ''}${ending}`;
    if (!Object.hasOwn(record, name)) return name;
  }
}

/** A list with an item put in or taken out, as a checkbox asks. */
export const toggled = (items: string[], item: string, isIn: boolean) => [
  ...items.filter((other) => other !== item),
  ...(isIn ? [item] : []),
];
