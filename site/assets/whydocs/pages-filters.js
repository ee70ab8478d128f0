// The filters of the list of decisions. filters.js says which decisions match and on which page of the list each is.
// The cards come from those pages, so the site holds no second copy of them.
(() => {
  "use strict";

  const SHOWN_AT_ONCE = 100;
  const FRAME_NAME = "whydocs-cards";
  const FRAME_MILLISECONDS = 20000;

  // The choices of the filter `only`.
  const ONLY = {
    lasting: ({ traits }) => !traits.includes("routine"),
    routine: ({ traits }) => traits.includes("routine"),
    tagged: ({ traits }) => traits.includes("tagged"),
    checked: ({ traits }) => traits.includes("checked"),
    unchecked: ({ traits }) => !traits.includes("checked"),
    doubted: ({ traits }) => traits.includes("doubted"),
    undated: ({ date }) => !date,
  };

  // For each field of the form but the text: whether a decision passes it.
  const TESTS = {
    project: (decision, name) => decision.project === name,
    change: (decision, id) => decision.ref.slice(0, decision.ref.lastIndexOf("#")) === id,
    capability: ({ capabilities }, name) => (name === "-" ? !capabilities.length : capabilities.includes(name)),
    standing: (decision, standing) => decision.standing === standing,
    agent: (decision, agent) => decision.agent === agentFamily(agent),
    having: ({ traits }, choice) => traits.includes(choice),
    only: (decision, choice) => Object.hasOwn(ONLY, choice) && ONLY[choice](decision),
    from: ({ date }, day) => date >= day,
    to: ({ date }, day) => date !== "" && date <= day,
  };

  // decision_list.py has the same rule.
  function agentFamily(agent) {
    const name = agent.split("(")[0].trim().toLowerCase();
    return name.replace(/[\s_]+/g, "-");
  }

  function passing(decisions, filters) {
    const active = Object.entries(filters).filter(([name]) => name in TESTS);
    return decisions.filter((decision) => active.every(([name, value]) => TESTS[name](decision, value)));
  }

  function counted(number, one, many) {
    return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
  }

  function loadScript(address) {
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: address });
      script.onload = resolve;
      script.onerror = reject;
      document.head.append(script);
    });
  }

  async function fetchText(address) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  }

  // A page on a disk may not fetch another. It may show it in a frame, and that page then sends its cards.
  function askFrame(address) {
    const frame = Object.assign(document.createElement("iframe"), { name: FRAME_NAME, src: address, hidden: true });
    const asking = new AbortController();
    const answer = new Promise((resolve, reject) => {
      const listen = (event) => event.source === frame.contentWindow && resolve(event.data);
      addEventListener("message", listen, { signal: asking.signal });
      setTimeout(reject, FRAME_MILLISECONDS);
    });
    document.body.append(frame);
    return answer.finally(() => {
      asking.abort();
      frame.remove();
    });
  }

  // The reader's place in a filtered list. The browser cannot keep it, since the cards come after the page.
  // It is not in history.state, which Material overwrites.
  let isReturning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  addEventListener("popstate", () => (isReturning = true));

  function keepPlace(address, place) {
    try {
      sessionStorage.setItem(`whydocs-list ${address}`, JSON.stringify(place));
    } catch {
      // The browser forbids storage.
    }
  }

  function keptPlace(address) {
    try {
      return isReturning ? JSON.parse(sessionStorage.getItem(`whydocs-list ${address}`)) : null;
    } catch {
      return null;
    }
  }

  // Loads each file once. One that failed is tried again when it is next asked for.
  class Shelf {
    #loads = new Map();

    constructor(firstPage) {
      this.firstPage = firstPage;
    }

    decisions() {
      return this.#once("decisions", async () => {
        await loadScript(new URL("filters.js", this.firstPage));
        const rows = await window.whydocsSearch.unpack(window.whydocsDecisions);
        return rows.map(([ref, page, standing, date, agent, capabilities, traits, project]) => {
          return { ref, page, standing, date, agent, capabilities, traits, project };
        });
      });
    }

    async card({ ref, page }) {
      const cards = await this.#once(page, () => this.#cardsOn(page));
      return cards.get(ref);
    }

    #once(key, load) {
      if (!this.#loads.has(key)) {
        const loading = load();
        loading.catch(() => this.#loads.delete(key));
        this.#loads.set(key, loading);
      }
      return this.#loads.get(key);
    }

    async #cardsOn(number) {
      const isOnDisk = location.protocol === "file:";
      const folder = new URL(number === 1 ? "." : `page_${number}/`, this.firstPage);
      const needsFileName = isOnDisk || !this.firstPage.pathname.endsWith("/");
      const address = needsFileName ? new URL("index.html", folder) : folder;
      const html = await (isOnDisk ? askFrame(address) : fetchText(address));
      const page = new DOMParser().parseFromString(html, "text/html");
      const cards = new Map();
      for (const card of page.querySelectorAll(".wd-cards > .wd-card")) {
        for (const link of card.querySelectorAll("a[href^='.']")) link.href = new URL(link.getAttribute("href"), folder);
        cards.set(card.querySelector("footer .wd-ref").textContent, card);
      }
      return cards;
    }
  }

  class FilteredList {
    #turn = 0; // an answer to an earlier turn is dropped
    #matches = [];
    #shown = 0;
    #address = "";

    constructor(form) {
      const find = (selector) => form.parentElement.querySelector(selector);
      this.form = form;
      this.list = find(".wd-cards");
      this.count = find(".wd-count span");
      this.more = find(".wd-more");
      this.pager = find(".wd-pager");
      this.undated = find(".wd-undated");
      this.unfiltered = { cards: [...this.list.children], count: this.count.textContent };
      this.shelf = new Shelf(new URL(form.dataset.first, location));
    }

    start() {
      this.#fillFromAddress();
      this.form.addEventListener("input", () => this.#update());
      this.form.addEventListener("submit", (event) => event.preventDefault());
      // The fields are emptied only after the event.
      this.form.addEventListener("reset", () => setTimeout(() => this.#update()));
      this.more.addEventListener("click", () => this.#attempt(this.#turn, () => this.#showMore(this.#turn)));
      addEventListener("pagehide", () => this.#keepPlace());
      document.addEventListener("click", () => this.#keepPlace(), { capture: true }); // instant navigation hides no page
      if (location.search) this.#update(keptPlace(location.pathname + location.search));
      window.document$?.subscribe(() => this.#closeMaterialSearch());
    }

    // Material takes `?q=` for a question of its own, and would cover the list. On closing, it drops it from the address.
    #closeMaterialSearch() {
      const toggle = document.querySelector("#__search:checked");
      const field = document.querySelector(".md-search__input");
      if (!toggle || !this.form.isConnected || field?.value !== this.form.elements.q.value) return;
      field.value = "";
      field.blur();
      toggle.click();
      history.replaceState(history.state, "", this.#address);
    }

    #keepPlace() {
      if (this.form.isConnected && this.#shown) keepPlace(this.#address, { shown: this.#shown, top: scrollY });
    }

    #fillFromAddress() {
      for (const [name, value] of new URLSearchParams(location.search)) {
        const field = this.form.elements.namedItem(name);
        if (!field) continue;
        const isUnknownChoice = field.options && ![...field.options].some((option) => option.value === value);
        if (isUnknownChoice) field.add(new Option(value));
        field.value = value;
      }
    }

    async #update(place = null) {
      const turn = ++this.#turn;
      const filters = Object.fromEntries([...new FormData(this.form)].filter(([, value]) => value.trim()));
      const query = new URLSearchParams(filters).toString();
      this.#address = location.pathname + (query && `?${query}`);
      history.replaceState(history.state, "", this.#address);
      const changeField = this.form.elements.namedItem("change");
      if (changeField) changeField.parentElement.hidden = !filters.change;
      if (this.pager) this.pager.hidden = Boolean(query);
      if (this.undated) this.undated.hidden = true;
      this.more.hidden = true;
      if (query) {
        await this.#attempt(turn, () => this.#showMatches(turn, filters, place?.shown ?? SHOWN_AT_ONCE));
      } else {
        this.list.replaceChildren(...this.unfiltered.cards);
        this.count.textContent = this.unfiltered.count;
      }
      if (turn !== this.#turn) return;
      this.form.parentElement.classList.remove("wd-waiting");
      if (place) scrollTo(0, place.top);
    }

    async #attempt(turn, step) {
      try {
        await step();
      } catch {
        if (turn !== this.#turn) return;
        if (this.more.hidden) this.list.replaceChildren();
        this.count.textContent = "The decisions could not be loaded. Check the connection, and try again.";
      }
    }

    async #showMatches(turn, filters, shown) {
      const found = await this.#foundBy(filters.q);
      const matches = passing(found, filters);
      const cards = await this.#cardsOf(matches.slice(0, shown));
      if (turn !== this.#turn) return;
      this.#matches = matches;
      this.list.replaceChildren();
      this.#append(cards, shown);
      this.#mentionUndated(found, filters);
    }

    // In the order of the search, or else of the list.
    async #foundBy(text) {
      if (!text) return this.shelf.decisions();
      const [decisions, refs] = await Promise.all([this.shelf.decisions(), window.whydocsSearch.matching(text)]);
      if (!refs) return decisions;
      const byRef = new Map(decisions.map((decision) => [decision.ref, decision]));
      return refs.map((ref) => byRef.get(ref)).filter(Boolean);
    }

    async #cardsOf(decisions) {
      const cards = await Promise.all(decisions.map((decision) => this.shelf.card(decision)));
      return cards.filter(Boolean); // the site may have been published anew meanwhile
    }

    #append(cards, shown) {
      this.list.append(...cards);
      window.whydocsPages.addCopyButtons();
      this.#shown = shown;
      this.more.hidden = this.#shown >= this.#matches.length;
      this.count.textContent = counted(this.#matches.length, "decision matches", "decisions match");
    }

    async #showMore(turn) {
      const start = this.#shown;
      const cards = await this.#cardsOf(this.#matches.slice(start, start + SHOWN_AT_ONCE));
      if (turn !== this.#turn || start !== this.#shown) return;
      this.#append(cards, start + SHOWN_AT_ONCE);
      // The button moves down or goes away, so the keyboard carries on at the first new card.
      cards[0]?.querySelector("a").focus();
    }

    #mentionUndated(found, { from, to, ...others }) {
      const hidesUndated = from || to;
      if (!hidesUndated || !this.undated) return;
      const number = passing(found, others).filter(ONLY.undated).length;
      const link = this.undated.querySelector("a");
      link.textContent = `${counted(number, "decision has", "decisions have")} no date, and may belong here too.`;
      link.search = new URLSearchParams({ ...others, only: "undated" });
      this.undated.hidden = number === 0;
    }
  }

  window.whydocsPages.onEveryPage(() => {
    const form = document.querySelector(".wd-filters:not([data-ready])");
    if (!form) return;
    form.dataset.ready = "";
    if (window.name === FRAME_NAME && location.protocol === "file:") {
      parent.postMessage(document.querySelector(".wd-cards").outerHTML, "*");
    } else {
      new FilteredList(form).start();
    }
  });
})();
