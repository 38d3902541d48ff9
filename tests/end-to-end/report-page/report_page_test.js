// Usage: CMUTATE_PROGRAM=build/bin/cmutate NODE_PATH=build/npm-report-page/node_modules node report_page_test.js
// Works in the HTML report as a user would, in Chromium.

const assert = require("node:assert/strict");
const { after, afterEach, before, describe, it } = require("node:test");
const { hasChromium, phone, startBrowser } = require("./browser");
const { contentsOf, pageOf, tinyProject, withWritten } = require("./pages");
const { drawnTexts, elementCount, isInFullView, sidewaysOverflow } = require("./probes");
const { emptyReport, hostileReport, hostileText, largeReport, sampleReport } = require("./sample_report");

if (!hasChromium) {
  console.log("Skipped: chromium is not on PATH");
  process.exit(77);
}

const plain = (sentence) => sentence.replaceAll("`", "");
const hashOf = (view, keys) => `#${view}?${new URLSearchParams(keys)}`;
const isAlive = ({ verdict }) => verdict === "survived" || verdict === "no-coverage";

describe("The HTML report", () => {
  let browser, page, shop;
  /** A survivor for which a test got another value. */
  let seen;

  before(async () => {
    shop = contentsOf(pageOf(sampleReport()));
    seen = shop.mutants.findLast((mutant) => mutant.seenIn && mutant.mutatorName === "return-value");
    browser = await startBrowser();
    page = browser.page;
  });
  afterEach(() => browser.expectNoTroubles());
  after(() => browser?.stop());

  const textOf = (selector) => page.locator(selector).textContent();
  const textsOf = (selector) => page.locator(selector).allTextContents();
  const inView = (selector) => page.evaluate(isInFullView, selector);
  const focusedHref = () => page.evaluate(() => document.activeElement.getAttribute("href"));
  const hasFocus = (selector) => page.evaluate((each) => document.activeElement.matches(each), selector);
  const openMutant = () => textOf(".mutant .id code");
  const rowCount = async () => Number(await page.locator(".rows li").first().getAttribute("aria-setsize"));
  const tab = (name) => page.locator("nav a", { hasText: name });
  const card = (name) => `.card[aria-label="${name}"]`;
  const gapOf = (mutant) => shop.gaps.find((gap) => gap.mutants.includes(mutant.id));

  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  async function expectText(selector, ...parts) {
    const text = await textOf(selector);
    for (const part of parts) assert.ok(text.includes(part), `${selector} lacks "${part}": ${text}`);
  }

  /** Calls `check` on each kind of view of a page, with the mutant and the test open. */
  async function inEachView({ files }, mutant, check) {
    const file = Object.keys(files).find((path) => files[path].mutants.includes(mutant));
    for (const hash of ["#overview", hashOf("gaps", { file }), "#functions", hashOf("tests", { test: mutant.seenIn.test }),
      hashOf("source", { file }), hashOf("source", { file, mutant: mutant.id })]) {
      await browser.visit(hash);
      await check(hash);
    }
  }

  it("opens with the best gaps, and with files and functions ranked", async () => {
    await browser.open(shop.url);
    assert.deepEqual(await textsOf(".best .title"), shop.gaps.slice(0, 10).map((gap) => plain(gap.title)));
    assert.ok(await inView(".best li:nth-child(6)"));
    for (const [heading, key] of [["Weakest files", "file"], ["Weakest functions", "function"]]) {
      const gapsIn = (name) => shop.gaps.filter((gap) => gap[key] === name && !gap.lowPriority).length;
      const best = [...new Set(shop.gaps.map((gap) => gap[key]))].map(gapsIn).sort((a, b) => b - a).slice(0, 5);
      assert.deepEqual((await textsOf(`${card(heading)} .name`)).map(gapsIn), best);
      assert.ok(await inView(`${card(heading)} li:nth-child(3)`));
    }
    await expectText(".notices", "below the minimum of 90%", "Totals.Broken");
    await expectText(card("Subjects"), "selling 600 mutants", "accounts 500 mutants");
    assert.equal(await page.locator(`${card("Trend")}, mte-file`).count(), 0);
  });

  it("spells out both scores, and counts the sanitizers' kills apart", async () => {
    await browser.open(shop.url);
    const count = (verdict) => shop.mutants.filter((mutant) => mutant.verdict === verdict).length;
    const share = (of) => `${((100 * count("killed")) / of).toFixed(2)}%`;
    await expectText('[aria-label="MS"]', "Mutation score (MS)", share(count("killed") + count("survived")), "that tests reach");
    await expectText('[aria-label="MSI"]', "Mutation score indicator (MSI)", share(1100), "covered or not");
    const sanitized = shop.mutants.filter((mutant) => mutant.killedBySanitizer).length;
    await expectText(".verdicts", `${count("survived")} survived`, `Sanitizers kill ${sanitized} of the survivors`);
    await page.click(".verdicts a");
    await press("Enter");
    await expectText(".mutant", "survived", "Killed by a sanitizer");
  });

  it("searches, filters and sorts all gaps, the uncovered ones too", async () => {
    await browser.open(`${shop.url}#gaps`);
    assert.equal(await rowCount(), shop.gaps.length);
    const last = shop.gaps.at(-1);
    await press("/");
    await page.keyboard.insertText(last.function.toUpperCase());
    const inFunction = shop.gaps.filter((gap) => gap.function === last.function);
    assert.deepEqual(await textsOf(".rows .title"), inFunction.map((gap) => plain(gap.title)));
    await page.fill("[type=search]", seen.id);
    await press("ArrowDown", "Enter");
    assert.equal(await openMutant(), seen.id);

    await browser.visit("#gaps?q=no+such+words");
    await page.click("text=Clear the search");
    await page.selectOption('[aria-label="Kind"]', last.kind);
    assert.equal(await rowCount(), shop.gaps.filter((gap) => gap.kind === last.kind).length);
    await page.selectOption('[aria-label="Kind"]', "");
    await page.selectOption('[aria-label="Cause"]', "uncovered");
    assert.equal(await rowCount(), new Set(shop.mutants.filter((mutant) => mutant.verdict === "no-coverage").map(gapOf)).size);
    await page.selectOption('[aria-label="Cause"]', "");
    await page.selectOption('[aria-label="Order"]', "mutants");
    const sizes = (await textsOf(".rows .size")).map((text) => parseInt(text));
    assert.deepEqual(sizes, shop.gaps.map((gap) => gap.mutants.length).sort((a, b) => b - a).slice(0, sizes.length));

    await browser.visit("#files");
    await page.click(".headings >> text=File");
    assert.deepEqual(await textsOf(".rows .name"), Object.keys(shop.files).sort());
  });

  it("names the open mutant in its address, which outlives a reload", async () => {
    const gap = shop.gaps.findLast((each) => each.mutants.length > 1);
    await browser.open(shop.url + hashOf("gaps", { sort: "file", mutant: gap.id }));
    await page.locator(".mutant-link").first().click();
    const id = await openMutant();
    assert.ok(id !== gap.id && gap.mutants.includes(id));
    assert.ok(page.url().endsWith(`#gaps?sort=file&mutant=${id}`));
    await page.reload();
    assert.equal(await openMutant(), id);
    assert.equal(await textOf('.rows [aria-current="true"] .title'), plain(gap.title));
    assert.ok(await inView('.rows [aria-current="true"]'));
  });

  it("goes back to the list, at the row that was open", async () => {
    await browser.open(`${shop.url}#gaps`);
    const row = '.rows li[aria-posinset="60"] a';
    await page.locator(".rows").evaluate((rows) => (rows.scrollTop = 55 * rows.querySelector("li").offsetHeight));
    const place = await page.locator(row).boundingBox();
    await page.click(row);
    await page.click(".pane .where a >> nth=0");
    await page.waitForSelector("mte-file .diff-new");
    await page.goBack();
    assert.equal(await openMutant(), shop.gaps[59].id);
    await page.goBack();
    assert.ok(await hasFocus(row));
    assert.deepEqual(await page.locator(row).boundingBox(), place);

    await tab("Overview").click();
    await page.click(".best li:last-child a");
    await page.goBack();
    assert.ok(await hasFocus(".best li:last-child a") && await inView(".best li:last-child"));
  });

  it("shows a survivor's edit, reason and tests together at 1280x720", async () => {
    await browser.open(shop.url + hashOf("gaps", { mutant: seen.id }));
    for (const part of [".diff", ".reason", ".mutant .tests"]) assert.ok(await inView(part), part);
    assert.deepEqual([await textOf(".diff del"), await textOf(".diff ins")], ["total", "0"]);
    assert.equal(await textOf(".diff .added code"), "  return 0;");
    await expectText(".reason", "Needs an assertion", plain(seen.hint));
    assert.ok(!(await textOf("main")).includes("`"));
    await expectText(".mutant dl", `${seen.seenIn.test} ${seen.seenIn.file}:${seen.seenIn.line}`);
    assert.equal(await page.locator(".mutant .tests a").count(), 3);
    await page.click(".mutant dd a >> nth=0");
    assert.equal(await textOf(".pane h2"), seen.seenIn.test);
    await expectText(".pane", "It got another value, and passed");
  });

  it("is worked by a few keys, and the focus follows", async () => {
    await browser.open(shop.url);
    await page.reload();
    await press("Tab", "Tab", "Enter");
    assert.ok(page.url().endsWith("#gaps"), "the second stop leads to all gaps");
    await press("ArrowDown", "ArrowDown", "Enter");
    assert.equal(await openMutant(), shop.gaps[2].id);
    assert.ok(await hasFocus(".mutant"));
    await press("j", "j", "k");
    assert.equal(await openMutant(), shop.gaps[3].id);
    assert.ok(await hasFocus(".mutant"));
    await press("Escape");
    await page.waitForSelector(".pane", { state: "detached" });
    assert.equal(await focusedHref(), `#gaps?mutant=${shop.gaps[3].id}`);
    await press("End");
    assert.equal(await focusedHref(), `#gaps?mutant=${shop.gaps.at(-1).id}`);
    assert.ok(await inView(".rows a:focus"));
    await press("Shift+Tab");
    assert.ok(await hasFocus(".toolbar *"), "the whole list is one stop");
  });

  it("fits 390 px", async () => {
    await browser.open(shop.url, { viewport: phone });
    await inEachView(shop, seen, async (hash) => assert.deepEqual(await page.evaluate(sidewaysOverflow), [], hash));
    assert.ok(await hasFocus(".mutant") && await inView(".mutant"));
  });

  it("keeps the tick for tests with no kill and the list in agreement", async () => {
    await browser.open(`${shop.url}#tests`);
    const idle = 40 - new Set(shop.mutants.flatMap((mutant) => mutant.killedBy ?? [])).size;
    const state = async () => [await page.isChecked("[type=checkbox]"), await rowCount()];
    await expectText('nav [aria-current]', "Tests 40");
    assert.deepEqual(await state(), [false, 40]);
    await page.check("[type=checkbox]");
    assert.deepEqual(await state(), [true, idle]);
    await tab("Files").click();
    await page.goBack();
    assert.deepEqual(await state(), [true, idle]);
    await page.goto("about:blank");
    await page.goBack();
    assert.deepEqual(await state(), [true, idle]);
    await tab("Tests").click();
    assert.deepEqual(await state(), [false, 40]);
  });

  it("shows a file in the viewer, under its own scores", async () => {
    const [file, { mutants }] = Object.entries(shop.files).find(([, each]) => each.mutants.includes(seen));
    await browser.open(shop.url + hashOf("source", { file }));
    const alive = mutants.filter(isAlive).length;
    await expectText(".toolbar", file, `MSI ${(100 - alive).toFixed(2)}%`);
    assert.match(await page.getAttribute(".bar", "title"), new RegExp(`^${100 - alive} detected`));
    assert.equal(await page.locator("svg.mutant-dot").count(), alive);
    await page.click(`svg[data-mutant-id="${seen.id}"]`);
    assert.equal(await openMutant(), seen.id);
    await page.selectOption("select", "all");
    assert.equal(await page.locator("svg.mutant-dot").count(), 100);
    await page.focus(".mutant");
    await press("k");
    await page.waitForSelector(`svg.selected[data-mutant-id="${await openMutant()}"]`);
    assert.notEqual(await openMutant(), seen.id);
  });

  it("says so if a link names what the report lacks", async () => {
    await browser.open(shop.url);
    for (const [hash, lack] of [["#source?file=gone.c", "file gone.c"], ["#gaps?mutant=0ddba11", "mutant 0ddba11"],
      ["#tests?test=Gone", "test Gone"], ["#mutant/%zz.c", "page mutant/%zz.c"]]) {
      await browser.visit(hash);
      await expectText("[role=alert]", `This report has no ${lack}`);
    }
  });

  it("has a contrast of 4.5:1 in both themes, and needs no emoji font", async () => {
    await browser.open(shop.url, { colorScheme: "dark" });
    const faults = `(${drawnTexts})().filter((each) => each.contrast < 4.5 || /\\p{Extended_Pictographic}/u.test(each.text))`;
    const switchTheme = () => page.evaluate(() => {
      document.querySelector(".top button").click();
      return getComputedStyle(document.body).backgroundColor;
    });
    await inEachView(shop, seen, async (hash) => {
      assert.deepEqual(await page.evaluate(faults), [], `${hash}, dark`);
      const lightGround = await switchTheme();
      assert.deepEqual(await page.evaluate(faults), [], `${hash}, light`);
      assert.notEqual(await switchTheme(), lightGround);
    });
  });

  it("tells what the last run killed and what came alive, without a mouse", async () => {
    const project = tinyProject();
    project.run("sum(2, 3) == 5 && gap(2, 1) != 0");
    await browser.open(project.run("sum(2, 3) != 0 && gap(2, 1) == 1"));
    await expectText(".since", "Since run 1: 1 newly killed, 1 newly alive.");
    await expectText(card("Trend"), "MS stayed the same from run 1 to run 2.", "Run 2", "Run 1", "2 mutants", "MS 50.00%");
    await expectText(".best .tags", "New");
    await press("Tab", "Enter");
    await expectText(".rows li", "Newly killed", "calc.c:2 · gap");
    await press("Enter");
    await expectText(".mutant", "Killed by", "checks");
    await browser.visit("#changes?show=alive");
    await expectText(".rows li", "Newly alive", "calc.c:1 · sum");
  });

  it("shows users' text as text", async () => {
    const hostile = contentsOf(pageOf(hostileReport()));
    await browser.open(hostile.url, { viewport: phone });
    for (const part of ["h1", ".verdicts", ".since", card("Subjects"), card("Weakest files"), card("Pseudo-tested functions")])
      await expectText(part, hostileText);
    await inEachView(hostile, hostile.mutants[0], async (hash) => {
      await expectText("main", hostileText);
      assert.equal(await page.locator("img, [onerror], [role=alert]").count(), 0, hash);
      assert.deepEqual(await page.evaluate(sidewaysOverflow), [], hash);
    });
    await expectText("mte-file tr.line >> nth=0", `int a = 1 + 2; // ${hostileText}`);
    assert.deepEqual([await textOf(".diff del"), await textOf(".diff ins"), await textOf(".reason code")], ["+ 2", hostileText, hostileText]);
    await page.click(".mutant .tests a");
    assert.equal(await textOf(".pane h2"), hostileText);
    await tab("Changes").click();
    await expectText(".status", `Since ${hostileText}: 1 newly alive`);
    assert.equal(await page.evaluate(() => "hacked" in window), false);
  });

  it("offers a gap's written test as text, or says why it has none", async () => {
    const [closed, refused, untried] = shop.gaps;
    const code = `void test_total(void) {\n  check("${hostileText}");\n}\n`;
    const url = withWritten(shop.url, {
      tests: [{ name: hostileText, file: "tests/totals_test.c", code, kills: closed.mutants }],
      reasons: { [refused.id]: "its parameter `items` cannot be made" },
    });
    await browser.open(url + hashOf("gaps", { mutant: closed.id }));
    assert.deepEqual(await textsOf('.rows li:has-text("Test written") .rank'), ["1"]);
    await expectText(".written", "closes this gap", hostileText, "tests/totals_test.c", "A person must agree");
    assert.equal(await textOf(".written pre"), code);
    assert.equal(await page.locator("img, [onerror]").count(), 0);
    await page.evaluate(() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; });
    await page.click('[aria-label="Copy the test"]');
    assert.equal(await page.evaluate(() => window.copied), code);
    await page.setViewportSize(phone);
    assert.deepEqual(await page.evaluate(sidewaysOverflow), []);
    await browser.visit(hashOf("gaps", { mutant: refused.id }));
    assert.equal(await textOf(".written"), "No test was written: its parameter items cannot be made.");
    await browser.visit(hashOf("gaps", { mutant: untried.id }));
    assert.equal(await page.locator(".written").count(), 0);
  });

  it("leaves out what it has nothing to show for", async () => {
    await browser.open(pageOf(emptyReport()));
    await expectText('[aria-label="MS"] .ink', "–");
    assert.deepEqual(await textsOf(".columns h2"), ["No gaps"]);
    for (const hash of ["#gaps", "#files", "#tests"]) {
      await browser.visit(hash);
      assert.match(await textOf(".empty h2"), /^No /);
    }
  });

  it("draws only what is in sight of 100,000 mutants, and asks before it draws a very long file", async () => {
    const expectFewElements = async () => assert.ok(await page.evaluate(elementCount) < 1500, page.url());
    await browser.open(pageOf(largeReport()));
    await expectText(".verdicts", "100,000 mutants");
    await expectFewElements();
    for (const hash of ["#functions", "#tests?test=all", "#gaps?sort=file"]) {
      await browser.visit(hash);
      await expectFewElements();
    }
    await expectText(".status", "with 10,000 mutants");
    await press("End", "Enter");
    await expectText(".pane .where", "src/part99.c", "next19");
    assert.ok(await inView('.rows [aria-current="true"]'));
    await expectFewElements();
    await browser.visit("#source?file=src/part0.c");
    await expectText(".empty", "This file is large", "Show it anyway");
    await expectFewElements();
  });
});
