// Reads the summary, follows the first link of each card, and leaves what it saw in the page, as hex digits.
(() => {
  const children = (node) => [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes];
  const isUnseen = (node) => ["SCRIPT", "STYLE", "NOSCRIPT"].includes(node.nodeName) || node.hidden;
  const all = (node) => (isUnseen(node) ? [] : [node, ...children(node).flatMap(all)]);
  const matching = (node, selector) => all(node).filter((each) => each.matches?.(selector));
  const textOf = (node) => all(node).filter((each) => each.nodeType === Node.TEXT_NODE).map((each) => each.data).join("");
  const rowText = (row) => (row.cells ? [...row.cells].map(textOf).join("|") : textOf(row));
  const rowsOf = (part) => matching(part, "tbody tr, li, rect").map(rowText);
  const pause = () => new Promise((resolve) => setTimeout(resolve, 300));

  const seen = { errors: [], requests: [], text: {}, rows: {}, links: {}, injected: 0 };
  addEventListener("error", (event) => seen.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => seen.errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => seen.requests.push(event.blockedURI));

  async function follow(link) {
    link.click();
    await pause();
    const main = document.querySelector("main");
    seen.injected += matching(document.body, "img, [onerror]").length;
    const drawer = matching(main, "mte-drawer-mutant, mte-drawer-test").map(textOf).join("");
    return { address: decodeURIComponent(location.hash), viewer: textOf(main), drawer };
  }

  addEventListener("load", async () => {
    await pause();
    seen.viewer = textOf(document.querySelector("main"));
    for (const part of document.querySelectorAll("header [id]")) {
      seen.text[part.id] = textOf(part);
      seen.rows[part.id] = rowsOf(part);
      const link = matching(part, "a")[0];
      if (link) seen.links[part.id] = await follow(link);
    }
    seen.lines = Object.fromEntries([...document.querySelectorAll("#trend g")].map((line) =>
      [line.getAttribute("class"), [...line.querySelectorAll("circle")].map((point) => point.cy.baseVal.value)]));
    const tests = document.getElementById("tests");
    tests.querySelector("input").click();
    tests.querySelector("button")?.click();
    seen.rows.idleTests = rowsOf(tests);
    seen.requests.push(...performance.getEntriesByType("resource").map((entry) => entry.name));
    seen.hacked = "hacked" in window;
    const bytes = [...new TextEncoder().encode(JSON.stringify(seen))];
    document.body.textContent = `seen:${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")};`;
  });
})();
