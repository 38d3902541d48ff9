// Makes up the JSON reports from which the tests have CMutate write a page.

const functionText = (name) => `/* Adds up the items, and stops at the limit. */
int ${name}(const struct item *items, int count, int limit) {
  int total = 0;
  if (items == NULL) return -1;
  for (int index = 0; index < count; ++index) {
    if (total + items[index].size >= limit) break;
    total += items[index].size * 2;
  }
  log_total("sum", total);
  return total;
}

`;

const hints = {
  "needs-input": "`total` was 3000 and 8000, never 5000. Test with `total + items[index].size` equal to `limit`, and check that the last item is left out of the result.",
  "needs-assertion": "`total` was 6, not 25, when it reached the test. Check the result.",
  "needs-sanitizer": "Only a read past the end of `items` tells it apart. Run the tests with `-fsanitize=address`.",
  "unknown": "Check the effect of `log_total`.",
};

/** The operator, the text before the edit, the old and the new code, and what is missing if the mutant survives. */
const edits = [
  ["constant", "total = ", "0", "1", "needs-assertion"],
  ["negation", "items ", "==", "!=", "needs-input"],
  ["return-value", "return ", "-1", "0", "needs-input"],
  ["boundary", "index ", "<", "<=", "needs-sanitizer"],
  ["arithmetic", "(total ", "+", "-", "needs-input"],
  ["boundary", "size ", ">=", ">", "needs-input"],
  ["assignment", "total ", "+=", "-=", "needs-assertion"],
  ["arithmetic", "size ", "*", "/", "needs-assertion"],
  ["call-removal", "  ", 'log_total("sum", total)', "", "unknown"],
  ["return-value", "return ", "total", "0", "needs-assertion"],
];

const testCount = 40;
const testName = (index) => `Totals.Case${index}`;

/** Some functions have no test, and later files have more survivors. Half of the tests never kill. */
function outcomeOf({ file, fn, edit }, missing) {
  if ((file + fn) % 13 === 5) return { verdict: "no-coverage", hint: "Call it from a test." };
  const first = (file + fn) % (testCount / 2);
  const coveredBy = [first, 20 + first, 20 + ((first + 7) % 20)].map(String);
  if ((fn * 7 + edit * 5) % 23 > file) return { verdict: "killed", coveredBy, killedBy: [coveredBy[0]] };
  return {
    verdict: "survived", coveredBy, missing, hint: hints[missing],
    ...(missing === "needs-assertion" && { seenIn: { test: testName(first), file: "tests/totals_test.c", line: 14 + first * 10 } }),
    ...(missing === "needs-sanitizer" && fn % 2 === 0 && { killedBySanitizer: true }),
  };
}

/** Has only what `cmutate report` reads. */
function reportOf({ project, files, tests, ...run }) {
  return {
    projectRoot: "/srv/shop",
    cmutate: {
      formatVersion: 1, project, buildRoot: "/srv/shop/build", configuration: "Debug", scope: [], testFilter: {}, work: {},
      thresholds: { high: 80, low: 60, msi: 0 }, subjects: [], warnings: [], ...run,
    },
    testFiles: Object.fromEntries(Object.entries(tests).map(([path, names]) => [path, {
      tests: names.map((name, index) =>
        ({ id: String(index), name, test: name, case: "", framework: "", location: { start: { line: 10 + index * 10, column: 1 } } })),
    }])),
    files: Object.fromEntries(files.map((file) => [file.path, file])),
  };
}

const stems = ["cart", "stock", "price", "order", "invoice", "parcel", "coupon", "refund", "ledger", "tax", "catalogue"];

function sampleFile(stem, file) {
  const subject = file % 2 === 0 ? "selling" : "accounts";
  let source = "";
  const mutants = [];
  for (let fn = 0; fn < 10; ++fn) {
    const name = `${stem}_total_${fn}`;
    const text = functionText(name);
    edits.forEach(([mutatorName, lead, old, replacement, missing], edit) => {
      const begin = source.length + text.indexOf(lead + old) + lead.length;
      mutants.push({
        stableId: `${(0x1000 + file).toString(16)}${(0x1000 + fn).toString(16)}${edit}c0ffee0`, mutatorName, replacement,
        bytes: [begin, begin + old.length], function: name, subjects: [subject], ...outcomeOf({ file, fn, edit }, missing),
      });
    });
    source += text;
  }
  return { path: `src/${subject}/${stem}.c`, source, mutants };
}

/** 1,100 mutants: ten in each of the ten functions of eleven files. */
const sampleReport = () => reportOf({
  project: "shop",
  files: stems.map(sampleFile),
  tests: { "tests/totals_test.c": Array.from({ length: testCount }, (_, index) => testName(index)) },
  subjects: [{ name: "selling", thresholds: { low: 90 } }, { name: "accounts", thresholds: { low: 50 } }],
  warnings: ["with no mutant on, these tests fail, so they kill nothing: Totals.Broken"],
});

/** 100,000 mutants, with as little as possible to say about each. The first file is very long. */
function largeReport() {
  const source = "int next(int n) { return n + 1; }\n";
  const files = Array.from({ length: 500 }, (_, file) => ({
    path: `src/part${file}.c`,
    source: source.repeat(file === 0 ? 10_001 : 200),
    mutants: Array.from({ length: 200 }, (__, line) => ({
      stableId: (0x100000 + file * 200 + line).toString(16), mutatorName: "arithmetic", replacement: "-", subjects: [],
      bytes: [line * source.length + 27, line * source.length + 28], function: `next${Math.floor(line / 10)}`,
      ...(line % 10 === 0 ? { verdict: "survived", coveredBy: ["0"] } : { verdict: "killed" }),
    })),
  }));
  return reportOf({ project: "large", files, tests: { "tests/all.c": ["all"] } });
}

/** Means something to HTML, to an address, to a CSS selector and to the page's template. */
const hostileText = `</script><!--<script><img src=x onerror=window.hacked=1> @SCRIPT@ "'\\ #?&q=%zz+ é ${"W".repeat(60)}`;

function hostileReport() {
  const text = hostileText;
  const source = `/* é ${text} */ int a = 1 + 2; // ${text}\r\n`;
  const begin = Buffer.byteLength(source.slice(0, source.indexOf("+ 2")));
  const mutant = {
    stableId: "0123456789abcdef", mutatorName: text, bytes: [begin, begin + 3], replacement: text, function: text, subjects: [text],
    verdict: "survived", statusReason: text, coveredBy: ["0"], replacesBody: true, isNew: true, missing: "needs-assertion",
    hint: `${text} \`${text}\``, seenIn: { test: text, file: text, line: 1 },
  };
  return reportOf({
    project: text, configuration: text, scope: [text], comparedTo: text, warnings: [text], subjects: [{ name: text, thresholds: {} }],
    files: [{ path: `src/${text}.c`, source, mutants: [mutant] }], tests: { [text]: [text] },
  });
}

const emptyReport = () => reportOf({ project: "empty", files: [], tests: {} });

module.exports = { sampleReport, largeReport, hostileReport, hostileText, emptyReport };
