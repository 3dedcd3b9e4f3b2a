import dayjs from 'dayjs';
import customParseFormat from 'dayjs/plugin/customParseFormat.js';
import utc from 'dayjs/plugin/utc.js';

dayjs.extend(utc);
dayjs.extend(customParseFormat);

const NAMED_MONTH_FORMATS = ['D MMM YYYY', 'D MMMM YYYY', 'MMM D YYYY', 'MMMM D YYYY', 'YYYY MMM D', 'YYYY MMMM D'];

/** The year, month and day of a date such as `Fri, 29th of March 2024`. */
export function readNamedMonthDate(text: string): number[] | undefined {
  const words = text
    .toLowerCase()
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|\bof\b|\b0(?=\d\b)|(?<=\bsep)t\b/g, '')
    .replace(/[\s,./-]+/g, ' ')
    .replace(/\b[a-z]/g, (initial) => initial.toUpperCase())
    .trim();
  const date = NAMED_MONTH_FORMATS.map((format) => dayjs.utc(words, format, true)).find((parsed) => parsed.isValid());
  return date && [date.year(), date.month() + 1, date.date()];
}
