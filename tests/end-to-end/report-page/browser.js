// One browser with one tab serves all tests, since starting either costs more than most tests do.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");

const executablePath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium")).find(fs.existsSync);

const desk = { width: 1280, height: 720 };
const phone = { width: 390, height: 780 };

const offlineFlags = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND"];

// Even without a window, Chromium draws its toolbar and preloads its pop-ups, at a third of the tests' CPU time.
// This list of features replaces Playwright's, so it repeats the last five from there.
const thriftyFlags = ["--kiosk", "--incognito", "--js-flags=--single-threaded", `--disable-features=${["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup",
  "InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI",
  "RenderDocument", "PaintHolding", "Translate", "MediaRouter", "OptimizationHints"].join()}`];

async function startBrowser() {
  const browser = await chromium.launchPersistentContext("", { executablePath, args: [...offlineFlags, ...thriftyFlags], viewport: desk });
  const [page] = browser.pages();
  page.setDefaultTimeout(60_000);
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.stack));
  // What the page's content security policy blocks is reported here.
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || troubles.push(request.url()));
  return {
    page,
    /** Loads the page only if another is open. Otherwise it is as if the user had edited the address. */
    async open(url, { viewport = desk, colorScheme = "light" } = {}) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      const [file, hash = "overview"] = url.split("#");
      if (page.url().split("#")[0] === file) await this.visit(`#${hash}`);
      else await page.goto(url);
    },
    visit: (hash) => page.evaluate((to) => location.assign(to), hash),
    expectNoTroubles: () => assert.deepEqual(troubles.splice(0), []),
    stop: () => browser.close(),
  };
}

module.exports = { hasChromium: Boolean(executablePath), startBrowser, phone };
