// The search dialog. Pagefind finds phases; this picks the decisions and sections within them.
const dialog = document.querySelector(".wd-search");
const [input, status, list, more] = ["input", "[role=status]", "ol", ".wd-more"].map((part) => dialog.querySelector(part));
const opener = document.querySelector(".wd-open-search");
const root = new URL("../../", import.meta.url);

const PHASES_AT_ONCE = 12;
const HITS_IN_A_PHASE = 2;
const REFERENCE = /^`?(?:supersedes:\s*)?(?:\d{4}-\d\d-\d\d-)?([^#/]+)#(?:([^/]+)\/)?D(\d+)`?$/i;

let engine;
let turn = 0;
let waiting = [];
let stems = [];

async function start() {
  const folder = new URL("pagefind/", root);
  const index = fetch(new URL("index.json", folder)).then((response) => response.json());
  const [pagefind, { shards, successors }] = await Promise.all([import(new URL("0/pagefind.js", folder)), index]);
  const options = { ranking: { metaWeights: { address: 0, title: 1 } } };
  await pagefind.options(options);
  await pagefind.init();
  const others = Array.from({ length: shards - 1 }, (_, number) => new URL(`${number + 1}/`, folder).pathname);
  await Promise.all(others.map((path) => pagefind.mergeIndex(path, options)));
  return [pagefind, successors];
}

const load = () => (engine ??= start());

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// Built from text alone, so that nothing in a log can become markup.
function excerpt(words, { start, end, locations }) {
  const from = Math.max(start, (locations[0] ?? start) - 8);
  const to = Math.min(end, from + 30);
  const shown = words.slice(from, to).flatMap((word, at) => [locations.includes(from + at) ? element("mark", {}, word) : word, " "]);
  return element("span", {}, from > start ? "… " : "", ...shown, to < end ? "…" : "");
}

// A part ranks by its share of the query's words, more so if it is a decision and they are in its title.
function hits(record, successors) {
  const words = record.content.split(/\s+/);
  const headings = record.anchors.filter((anchor) => /^h\d$/.test(anchor.element));
  const parts = [{ id: "", text: record.meta.title, location: 0 }, ...headings].map((heading, at, all) => {
    const end = all[at + 1]?.location ?? words.length;
    const locations = record.locations.filter((place) => place >= heading.location && place < end).sort((a, b) => a - b);
    const start = Math.min(end, heading.location + (heading.id ? heading.text.split(/\s+/).length : 0));
    const share = (places) => stems.filter((stem) => places.some((place) => words[place]?.toLowerCase().includes(stem))).length / stems.length;
    const isDecision = heading.element === "h4";
    const inTitle = isDecision ? share(locations.filter((place) => place < start)) : 0;
    const score = locations.length && 0.1 + 1.5 * share(locations) + 0.5 * inTitle + (isDecision ? 0.3 : 0);
    return { heading, start, end, score, locations: locations.filter((place) => place >= start) };
  });
  const best = parts.toSorted((a, b) => b.score - a.score);
  const chosen = best.filter((part, at) => at === 0 || (at < HITS_IN_A_PHASE && part.score > 0 && part.score > 0.75 * best[0].score));
  return chosen.map((part) => {
    const address = record.meta.address + (part.heading.id && `#${part.heading.id}`);
    const phase = headings.findLast((found) => found.element === "h2" && found.location < part.heading.location);
    const link = element("a", { href: new URL(address, root) },
      element("small", {}, part.heading.id ? [record.meta.title, phase?.text].filter(Boolean).join(" › ") : ""),
      element("strong", {}, part.heading.text),
      excerpt(words, part));
    return { score: part.score, item: element("li", {}, link, ...notice(successors[address])) };
  });
}

function notice(holders) {
  if (!holders) return [];
  const links = holders.flatMap(([address, title]) => [" Holds now: ", element("a", { href: new URL(address, root) }, title)]);
  return [element("p", { className: "wd-notice" }, element("b", {}, "Superseded."), ...links)];
}

async function nextItems() {
  const [, successors] = await load();
  const records = await Promise.all(waiting.splice(0, PHASES_AT_ONCE).map((result) => result.data()));
  const found = records.flatMap((record) => hits(record, successors));
  return found.toSorted((a, b) => b.score - a.score).map((hit) => hit.item);
}

// Pagefind knows a path by its pieces, so a file's name has to be asked for in pieces too.
function pieces(name) {
  const parts = name.split(/[_./\\:#-]+/);
  return parts.length > 1 ? parts.filter((part) => part.length > 1) : parts;
}

async function referenced(typed, successors) {
  const [, change, phase, number] = REFERENCE.exec(typed) ?? [];
  const folder = `sessions/${encodeURIComponent(change)}/`;
  const response = change && (await fetch(new URL(folder, root)));
  if (!response?.ok) return [];
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fits = ({ id }) => (phase ? id === `${phase.toLowerCase()}-d${number}` : id.endsWith(`-d${number}`));
  return [...page.querySelectorAll("h4[id], .wd-moved span[id]")].filter(fits).map(({ id, textContent }) => {
    const link = element("a", { href: new URL(`${folder}#${id}`, root) },
      element("small", {}, `${change} › ${id}`),
      element("strong", {}, textContent || typed));
    return element("li", {}, link, ...notice(successors[`${folder}#${id}`]));
  });
}

function show(items, left, message) {
  list.replaceChildren(...items);
  more.hidden = !left;
  status.textContent = message;
}

async function search() {
  const own = ++turn;
  const typed = input.value.trim();
  const names = window.whydocsKeywords(typed);
  const query = typed.includes('"') ? typed : names.flatMap(pieces).join(" ") || typed;
  try {
    const [pagefind, successors] = await load();
    const meant = await referenced(typed, successors);
    if (own !== turn) return;
    if (meant.length) return show(meant, 0, "Found by its reference");
    const answer = query ? await pagefind.debouncedSearch(query, {}, 80) : { results: [] };
    if (own !== turn || !answer) return;
    const total = answer.results.length;
    waiting = answer.results;
    stems = names.map((name) => name.toLowerCase().replaceAll('"', ""))
      .map((name) => (pieces(name).length > 1 ? name : name.slice(0, Math.max(4, name.length - 3))));
    const items = await nextItems();
    if (own !== turn) return;
    const places = `Found in ${total.toLocaleString("en")} ${total === 1 ? "place" : "places"}`;
    show(items, waiting.length, !query ? "" : total ? places : "Nothing found. Try fewer words.");
  } catch {
    engine = undefined;
    status.textContent = "The search index could not be loaded.";
  }
}

function open() {
  dialog.showModal();
  input.select();
  load().catch(() => (engine = undefined));
}

opener.hidden = false;
opener.addEventListener("click", open);
input.addEventListener("input", search);
more.addEventListener("click", async () => {
  list.append(...(await nextItems()));
  more.hidden = !waiting.length;
});
addEventListener("keydown", (event) => {
  const typing = event.target.closest?.("input:not([type=radio]), select, textarea");
  if (!dialog.open && ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey)))) {
    event.preventDefault();
    open();
  }
});
dialog.addEventListener("click", (event) => {
  if (event.target === dialog || event.target.closest("a")) dialog.close();
});
dialog.addEventListener("keydown", (event) => {
  event.stopPropagation(); // Material has keys of its own
  const stops = [input, ...list.querySelectorAll("li > a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
  else if (event.key === "Enter" && event.target === input) stops[1]?.click();
  else if (event.key === "Escape") dialog.close();
  else return;
  event.preventDefault();
});
