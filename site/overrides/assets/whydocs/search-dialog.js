// The search dialog. It lists what `whydocs search` would, and below that the rest of the text.
(() => {
  "use strict";

  const { ask, element, openIndex, resultItem } = window.whydocsSearch;

  const FIRST_RESULTS = 5; // of each group, so that the second group is in reach
  const FIRST_ANSWERS = 2;
  const MORE_RESULTS = 15;
  const TYPING_PAUSE_MILLISECONDS = 50;
  const FAILURE = "The search index could not be loaded. Check your connection, and press Enter to try again.";

  const input = element("input", { type: "search", placeholder: "Why do we…", autocomplete: "off" });
  const closer = element("button", { type: "button" }, "Close");
  const status = element("p", {});
  const results = element("div", {});
  const scroller = element("div", {}, status, results);
  const dialog = element("dialog", { className: "wd-search" }, element("form", {}, input, closer), scroller);
  const opener = document.querySelector(".wd-open-search");
  dialog.setAttribute("aria-label", "Search");
  input.setAttribute("aria-label", "Search");
  status.setAttribute("role", "status");
  document.body.append(dialog);

  let latest = null; // the last search that was started: { text, isFinished, isShown }
  let typingTimer = 0;

  // A heading over a list of results, which grows on request.
  class Group {
    constructor(question, name, title, matches) {
      this.question = question;
      this.waiting = [...matches];
      this.list = element("ol", {});
      this.more = element("button", { className: "wd-more" }, "Show more");
      this.more.addEventListener("click", () => this.showMore());
      this.section = element("section", {}, element("h2", {}, title), this.list, this.more);
      this.section.dataset.group = name;
    }

    async fill(count) {
      while (this.list.children.length < count && this.waiting.length) {
        const missing = count - this.list.children.length;
        const mayFailPhrases = this.question.phrases.length > 0;
        const next = this.waiting.slice(0, mayFailPhrases ? MORE_RESULTS : missing);
        const records = await Promise.all(next.map(({ place }) => this.question.index.record(place)));
        this.waiting.splice(0, next.length);
        const wanted = records.filter((record) => this.question.hasPhrases(record));
        this.list.append(...wanted.map((record) => resultItem(this.question, record)));
      }
      this.more.hidden = !this.waiting.length;
      this.section.hidden = !this.list.children.length;
    }

    async showMore() {
      const before = this.list.children.length;
      this.more.disabled = true;
      try {
        await this.fill(before + MORE_RESULTS);
        this.list.children[before]?.firstChild.focus();
      } catch {
        fail();
      }
      this.more.disabled = false;
    }
  }

  // Searching

  async function answer(question, counts, isLatest) {
    const group = async (name, title, matches, first = FIRST_RESULTS) => {
      const made = new Group(question, name, title, matches);
      await made.fill(counts[name] ?? first);
      return made.section;
    };
    const show = (message, ...sections) => {
      if (!isLatest()) return;
      status.textContent = message;
      // Sections that are there already stay, and so does the focus within them.
      for (const old of [...results.children]) if (!sections.includes(old)) old.remove();
      results.append(...sections.filter((section) => !section.isConnected));
    };

    const named = await question.named();
    if (named.length) return show("Found by its reference.", await group("findings", "Decisions", named));
    if (!question.terms.length && !question.names.length) {
      return show("Add a word that says what the question is about.");
    }

    const findings = await question.findings();
    const isAnswered = question.isAnsweredBy(findings);
    const decisions = await group("findings", isAnswered ? "Decisions" : "Nearest decisions", findings);
    // Without waiting for the full text, unless answers will come in above.
    if (isAnswered && !decisions.hidden && !question.index.head.answerTerm) show("", decisions);
    const { answers, others } = await question.passages();
    const how = await group("answers", "Nearest answers from the code", answers, FIRST_ANSWERS);
    const text = await group("passages", "In the full text", others);
    const answersFit = !how.hidden && question.isAnsweredBy(answers);
    const hasNearest = !decisions.hidden || !how.hidden;
    const message = summary(question, isAnswered && !decisions.hidden, !text.hidden || answersFit, hasNearest);
    return isAnswered ? show(message, how, decisions, text) : show(message, how, text, decisions);
  }

  function summary(question, isAnswered, hasText, hasNearest) {
    const unknown = question.unknownWords().map((word) => `“${word}”`);
    let missing = unknown.length ? ` No record has the word ${unknown.join(" or ")}.` : "";
    for (const [word, meant] of question.guessed) {
      const quoted = meant.slice(0, question.words.rules.namedGuesses).map((guess) => `“${guess}”`);
      missing += ` No decision has the word “${word}”, so it was read as ${quoted.join(" or ")}.`;
    }
    if (isAnswered) return `Best matches first.${missing}`;
    if (hasText) return `No decision fits, but other text does.${missing}`;
    if (hasNearest) return `Nothing fits the whole question.${missing}`;
    return `Nothing found.${missing}`;
  }

  function fail() {
    latest = null;
    results.replaceChildren();
    results.removeAttribute("aria-busy");
    status.textContent = FAILURE;
  }

  // Resolves to whether the results for what is typed now are on show.
  function search(counts = {}) {
    clearTimeout(typingTimer);
    const text = input.value.trim();
    if (latest?.text === text) return latest.isShown;
    const own = (latest = { text });
    const isLatest = () => latest === own;
    own.isShown = (async () => {
      try {
        if (text) await ask(text, (question) => answer(question, counts, isLatest));
        else clear();
      } catch {
        if (isLatest()) fail();
        return false;
      }
      own.isFinished = true;
      if (isLatest()) showWhetherBusy();
      return isLatest() && input.value.trim() === text;
    })();
    return own.isShown;
  }

  function showWhetherBusy() {
    const isAnswered = latest?.isFinished && latest.text === input.value.trim();
    if (isAnswered) results.removeAttribute("aria-busy");
    else results.setAttribute("aria-busy", "true");
  }

  function clear() {
    results.replaceChildren();
    status.textContent = "";
  }

  function resultLinks() {
    return [...results.querySelectorAll("li > a")];
  }

  async function openFirstResult(event) {
    event.preventDefault();
    if (await search()) resultLinks()[0]?.click();
  }

  // Opening, leaving and coming back

  function open() {
    if (!dialog.open) dialog.showModal();
    input.select();
    openIndex().catch(() => {}); // a search says so, if it still fails then
  }

  // The page's own entry in the history keeps the search, so Back returns to it.
  function remember(place) {
    history.replaceState({ ...history.state, whydocsSearch: place }, "");
  }

  function leaveBy(followed) {
    const counts = {};
    for (const section of results.children) counts[section.dataset.group] = section.querySelectorAll("li").length;
    const focus = [...results.querySelectorAll("a")].indexOf(followed);
    remember({ text: input.value, counts, focus, scroll: scroller.scrollTop });
    dialog.close();
  }

  function dismiss() {
    remember(null);
    dialog.close();
  }

  async function comeBack() {
    const place = history.state?.whydocsSearch;
    if (!place) return dialog.close();
    input.value = place.text;
    open();
    if (!(await search(place.counts))) return;
    results.querySelectorAll("a")[place.focus]?.focus({ preventScroll: true });
    scroller.scrollTop = place.scroll;
  }

  function onClick(event) {
    const followed = event.target.closest("a");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (followed && !opensElsewhere) leaveBy(followed);
    if (event.target === dialog || event.target === closer) dismiss();
  }

  async function onKeyInDialog(event) {
    if (event.isComposing) return; // these keys are choosing a Chinese or Japanese word
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Escape") return;
    event.preventDefault();
    if (!step) return dismiss();
    await search();
    const stops = [input, ...results.querySelectorAll("li > a, .wd-more:not([hidden])")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  }

  function onKeyOnPage(event) {
    const isTyping = event.target.closest?.("input, select, textarea");
    const isShortcut = (event.key === "/" && !isTyping) || (event.key === "k" && (event.ctrlKey || event.metaKey));
    if (dialog.open || !isShortcut) return;
    event.preventDefault();
    open();
  }

  function onTyping() {
    clearTimeout(typingTimer);
    showWhetherBusy();
    typingTimer = setTimeout(search, TYPING_PAUSE_MILLISECONDS);
  }

  opener.hidden = false;
  opener.addEventListener("click", open);
  input.addEventListener("input", onTyping);
  input.form.addEventListener("submit", openFirstResult);
  dialog.addEventListener("click", onClick);
  dialog.addEventListener("keydown", onKeyInDialog);
  addEventListener("keydown", onKeyOnPage);
  addEventListener("pageshow", () => history.state?.whydocsSearch && comeBack());
  addEventListener("popstate", comeBack);
})();
