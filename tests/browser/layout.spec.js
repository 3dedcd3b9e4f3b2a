import { expect, test } from '@playwright/test';
import { findLayoutFaults } from './layout.js';

const LINES = 'one<br>two<br>three<br>four';

const FAULTY = {
  '"one" overlaps "two"': '<p>one</p><p style="margin-top: -34px">two</p>',
  'button "Go" overlaps "text"': '<button style="position: absolute; top: 10px">Go</button><p>text</p>',
  '"a long name" is cut by div "a long name"':
    '<div style="width: 30px; overflow: hidden; white-space: nowrap">a long name</div>',
  '"four" is cut by div "onetwothreefour"': `<div style="height: 30px; overflow: hidden">${LINES}</div>`,
  'button "Last" is cut by div "Last"':
    '<div style="width: 90px; overflow: auto"><button style="margin-left: 70px">Last</button></div>',
  '"four" spills out of section "Output"': `<section aria-label="Output" style="height: 30px">${LINES}</section>`,
  '"Download" spills out of button "Download"': '<button style="width: 30px">Download</button>',
  '"gone" leaves the window': '<p style="margin-left: -20px">gone</p>',
  'ul "Hints" shows only in part': `<ul aria-label="Hints" style="height: 30px; overflow: auto">${LINES}</ul>`,
  'dialog "ask" leaves the window':
    '<dialog id="d" style="height: 90vh; margin-top: 20vh">ask</dialog><script>d.showModal()</script>',
  'the page scrolls sideways': '<div style="width: 200vw; height: 1px"></div>',
};

const SOUND = {
  'a pane that scrolls': `<section style="height: 30px; overflow: auto">${LINES}</section><p>below</p>`,
  'close lines': `<p style="line-height: 1">${LINES}</p>`,
  'an ellipsis': '<p style="width: 30px; overflow: hidden; text-overflow: ellipsis">abcdefghijklmnop</p>',
  'code that scrolls sideways': '<pre style="width: 30px; overflow: auto">a long line</pre>',
  'a toast': '<p>text</p><p style="position: fixed; top: 0">Undo</p>',
  'a folded section': `<details><summary>More</summary>${LINES}</details><p>below</p>`,
  'a dialog': '<p style="margin-left: -20px">behind</p><dialog id="d">ask</dialog><script>d.showModal()</script>',
};

test('the layout checker finds each kind of fault, and passes what is meant', async ({ page }) => {
  async function faultsIn(html) {
    await page.setContent(`<!doctype html>${html}`);
    return page.evaluate(findLayoutFaults, { whole: 'ul' });
  }
  for (const [fault, html] of Object.entries(FAULTY)) expect.soft(await faultsIn(html)).toContain(fault);
  for (const [name, html] of Object.entries(SOUND)) expect.soft(await faultsIn(html), name).toEqual([]);
});
