// All code that depends on the viewer's internals. The viewer's own URLs can name a file, but no place in it.

const viewer = document.querySelector("mutation-test-report-app");

const partsOf = (path) => path.split(/[/\\]/).filter(Boolean);

function commonStart(lists) {
  return lists.reduce((common, list) => {
    const differs = common.findIndex((part, index) => part !== list[index]);
    return differs < 0 ? common : common.slice(0, differs);
  }, lists[0] ?? []);
}

/** Gives the viewer's URL of the deepest path that some files share. It omits the folders common to all files. */
function addressesIn(view, allPaths) {
  const skipped = commonStart(allPaths.map((path) => partsOf(path).slice(0, -1))).length;
  return (...paths) =>
    `#${[view, ...commonStart(paths.map(partsOf)).slice(skipped).map(encodeURIComponent)].join("/")}`;
}

/** Each selector but the last names an element whose shadow tree holds the next. */
const withinViewer = (selectors) =>
  selectors.reduce((host, selector) => host?.shadowRoot?.querySelector(selector), viewer);

/** The viewer draws a file some time after its address changes. */
async function selectInViewer(selectors) {
  for (let attempt = 0; attempt < 40; ++attempt) {
    await new Promise((resolve) => setTimeout(resolve, 25));
    const target = withinViewer(selectors);
    if (!target) continue;
    if (!target.matches(".selected, [data-active=true]")) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    target.scrollIntoView({ block: "center" });
    return;
  }
}

function viewerLink(address, text, selectors) {
  const link = html("a", { href: address }, text);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    viewer.scrollIntoView();
    if (selectors) selectInViewer(selectors);
  };
  return link;
}

const mutantLink = (address, text, id) =>
  viewerLink(address, text, ["mte-mutant-view", "mte-file", `svg[data-mutant-id="${CSS.escape(id)}"]`]);

const testLink = (address, text, id) =>
  viewerLink(address, text, ["mte-test-view", "mte-test-file", `[data-test-id="${CSS.escape(id)}"]`]);

/** Changes the report so that the viewer shows all of it. */
function fitToViewer(report) {
  for (const file of Object.values(report.files))
    for (const mutant of file.mutants)
      if (mutant.hint) mutant.description = [mutant.description, mutant.hint].filter(Boolean).join(" ");
  const testFiles = report.testFiles ?? {};
  // The viewer hides a test that has a line but no source, and cannot open a file with no name beside others.
  for (const file of Object.values(testFiles)) for (const test of file.tests) delete test.location;
  if (testFiles[""] && Object.keys(testFiles).length > 1) {
    testFiles["(no file)"] = testFiles[""];
    delete testFiles[""];
  }
}

/** The viewer knows neither C nor C++, and colours both by the grammar that it calls plain. */
function teachViewerC() {
  const keywords = `alignas alignof auto bool break case catch char class concept const const_cast consteval constexpr
    constinit continue co_await co_return co_yield decltype default delete do double dynamic_cast else enum explicit
    extern final float for friend goto if inline int long mutable namespace new noexcept nullptr operator override
    private protected public reinterpret_cast requires restrict return short signed sizeof static static_assert
    static_cast struct switch template this thread_local throw try typedef typename union unsigned using virtual void
    volatile while`;
  Prism.languages.plain = Prism.languages.extend("clike", {
    keyword: [/^[ \t]*#[ \t]*\w+/m, new RegExp(`\\b(?:${keywords.split(/\s+/).join("|")})\\b`)],
    "class-name": [],
  });
}
