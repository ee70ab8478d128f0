// What the generated pages do beyond being read: copy a tag, filter the decisions, follow a moved anchor.
(() => {
  "use strict";

  const SHOWN_AT_ONCE = 100;

  async function copy(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // Browsers offer the clipboard to secure pages only, and intranets often are not.
    const field = Object.assign(document.createElement("textarea"), { value: text });
    field.style.cssText = "position:fixed;top:0;opacity:0";
    document.body.append(field);
    field.select();
    document.execCommand("copy");
    field.remove();
  }

  document.addEventListener("click", async (event) => {
    const button = event.target.closest(".wd-copy");
    if (!button) return;
    const tag = `\`supersedes: ${button.parentElement.querySelector(".wd-ref").textContent}\``;
    button.setAttribute("aria-live", "polite");
    button.textContent = await copy(tag).then(() => "Copied supersedes tag", () => tag);
    button.focus();
    if (button.textContent !== tag) setTimeout(() => (button.textContent = "Copy tag"), 2500);
  });

  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const agentFamily = (agent) => agent.split("(")[0].trim().toLowerCase().replace(/[\s_]+/g, "-");

  // People type questions, but every word has to be found. The search dialog asks here too.
  const FILLER = /^(a|an|and|are|did|do|does|for|how|in|is|it|of|on|our|still|that|the|to|use|was|we|what|when|where|why)$/i;
  function keywords(typed) {
    const words = typed.replace(/\?$/, "").split(/\s+/).filter(Boolean);
    const kept = words.filter((word) => !FILLER.test(word));
    return kept.length ? kept : words;
  }
  window.whydocsKeywords = keywords;

  function describe(card, page) {
    const footer = card.lastElementChild;
    const words = [...card.children].filter((part) => !part.matches("footer, .wd-notice, .wd-related"));
    return {
      card,
      page,
      text: fold([...words, footer.querySelector(".wd-ref")].map((part) => part.textContent).join(" ")),
      capabilities: [...footer.querySelectorAll(".wd-cap")].map((link) => link.firstChild.data.trim()),
      status: footer.firstElementChild.matches(".wd-old") ? "superseded" : "active",
      agent: agentFamily(footer.querySelector("cite")?.textContent ?? ""),
      date: footer.querySelector("time")?.textContent ?? "",
    };
  }

  // The list's own pages are its data, so the site holds no second copy for filtering.
  async function fetchDecisions(first, number) {
    const page = new URL(number === 1 ? "." : `page_${number}/`, first);
    const response = await fetch(new URL(first.pathname.endsWith("/") ? "." : "index.html", page));
    if (!response.ok) throw new Error(response.statusText);
    const loaded = new DOMParser().parseFromString(await response.text(), "text/html");
    return [...loaded.querySelectorAll(".wd-cards > .wd-card")].map((card) => describe(card, page));
  }

  function matcher({ q = "", capability, status, agent, from, to }) {
    const words = keywords(fold(q.trim())).map((word) => word.replace(/(?<=[a-z]{4})s$/, ""));
    return (found) =>
      (!capability || (capability === "-" ? !found.capabilities.length : found.capabilities.includes(capability))) &&
      (!status || found.status === status) &&
      (!agent || found.agent === agentFamily(agent)) &&
      (!from || found.date >= from) &&
      (!to || (found.date && found.date <= to)) &&
      words.every((word) => found.text.includes(word));
  }

  function placed({ card, page }) {
    for (const link of card.querySelectorAll("a[href]")) link.href = new URL(link.getAttribute("href"), page);
    return card;
  }

  function setUpFilters(form) {
    const within = (selector) => form.parentElement.querySelector(selector);
    const [list, count, more, pager] = [".wd-cards", ".wd-count span", ".wd-more", ".wd-pager"].map(within);
    const unfiltered = { cards: [...list.children], count: count.textContent };
    const first = new URL(form.dataset.first, location);
    const pages = [];
    let turn = 0;
    let matches = [];

    function show(number) {
      list.append(...matches.slice(list.children.length, number).map(placed));
      more.hidden = list.children.length >= matches.length;
    }

    async function filter() {
      const own = ++turn;
      const filters = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
      const query = new URLSearchParams(filters).toString();
      history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
      if (pager) pager.hidden = Boolean(query);
      if (!query) {
        list.replaceChildren(...unfiltered.cards);
        count.textContent = unfiltered.count;
        more.hidden = true;
        return;
      }
      const total = Number(form.dataset.pages);
      const found = [];
      for (let number = 1; number <= total; number++) {
        for (let ahead = number; ahead <= Math.min(total, number + 3); ahead++) pages[ahead] ??= fetchDecisions(first, ahead);
        const decisions = await pages[number].catch(() => null);
        if (own !== turn) return;
        if (!decisions) {
          pages.length = number;
          count.textContent = "Some decisions could not be loaded. Filtering needs the site on a web server.";
          return;
        }
        if (number === 1) list.replaceChildren();
        found.push(...decisions.filter(matcher(filters)));
        matches = found;
        show(SHOWN_AT_ONCE);
        const noun = found.length === 1 ? "decision matches" : "decisions match";
        count.textContent = `${found.length.toLocaleString("en")} ${noun}${number < total ? " so far" : ""}`;
      }
    }

    for (const [name, value] of new URLSearchParams(location.search)) {
      const field = form.elements.namedItem(name);
      if (field?.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value));
      if (field) field.value = value;
    }
    form.addEventListener("input", filter);
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("reset", () => setTimeout(filter));
    more.addEventListener("click", () => show(list.children.length + SHOWN_AT_ONCE));
    if (location.search) filter();
  }

  function followMovedAnchor() {
    const page = document.querySelector(".wd-moved :target")?.closest("[data-page]").dataset.page;
    if (page) location.replace(page + location.hash);
  }

  function start() {
    document.documentElement.classList.add("wd-scripted");
    const form = document.querySelector(".wd-filters:not([data-ready])");
    if (form) {
      form.dataset.ready = "";
      setUpFilters(form);
    }
    followMovedAnchor();
  }

  addEventListener("hashchange", followMovedAnchor);
  addEventListener("load", followMovedAnchor);
  start();
  // Material's instant navigation swaps pages without loading this file again.
  window.document$?.subscribe(start);
})();
