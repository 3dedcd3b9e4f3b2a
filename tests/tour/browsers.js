// Starts the system's own Firefox and WebKit through WebDriver. Playwright drives only its own patched builds of them.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Capabilities, WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';

function program(names, source) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = paths.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`${names[0]} is not on PATH. Install ${source}.`);
  return path;
}

export const BROWSERS = {
  firefox: () => ({
    driver: program(['geckodriver'], "conda-forge's geckodriver, or Mozilla's"),
    capabilities: { 'moz:firefoxOptions': { binary: program(['firefox-esr', 'firefox'], "Debian's firefox-esr") } },
  }),
  webkit: () => ({ driver: program(['WebKitWebDriver'], "Debian's webkit2gtk-driver"), capabilities: {} }),
};

/** A browser with a new profile. Its `quit` ends the driver too. */
export async function launch(name) {
  const { driver, capabilities } = BROWSERS[name]();
  const service = new DriverService.Builder(driver).setLoopback(true).build();
  const executor = new Executor(new HttpClient(await service.start()));
  return WebDriver.createSession(executor, new Capabilities(capabilities), () => service.kill());
}
