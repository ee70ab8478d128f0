// Shows one record of the search index as a result, with the question's words marked.
(() => {
  "use strict";

  const { address, root } = window.whydocsSearch;

  const EXCERPT_CHARACTERS = 220;
  const LEAD_CHARACTERS = 60; // of an excerpt, before its first marked word
  const MOST_CHARACTERS_TO_MARK = 20000;
  const MOST_EXCERPTS_TO_TRY = 200;
  const WORD = /[\p{L}\p{M}\p{N}]+/gu;
  const NO_TEXT =
    "From a disk, this text cannot be shown or checked for quoted words. " +
    "Build the site with --offline for that.";

  // Everything is built from text alone, so that nothing in a log can become markup.
  function element(name, properties, ...children) {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  }

  // Where the question's words stand in the text, as [start, end, term].
  function occurrences(question, text) {
    const found = [];
    for (const match of text.slice(0, MOST_CHARACTERS_TO_MARK).matchAll(WORD)) {
      for (const word of question.words.split(match[0])) {
        const start = match.index + Math.max(0, match[0].indexOf(word));
        if (question.words.unspaced.test(word)) {
          found.push(...unspacedOccurrences(question, word, start));
          continue;
        }
        const term = question.words.indexedAs(word).find((each) => question.spellings.has(each));
        if (term) found.push([start, start + word.length, term]);
      }
    }
    return found;
  }

  function unspacedOccurrences(question, run, start) {
    const found = [];
    for (let at = 0; at < run.length; at++) {
      const term = [run.slice(at, at + 2), run[at]].find((each) => question.spellings.has(each));
      if (term) found.push([start + at, start + at + term.length, term]);
    }
    return found;
  }

  function marked(text, found, from = 0, to = text.length) {
    const parts = [];
    let position = from;
    for (const [start, end] of found) {
      if (end <= position || end > to) continue;
      const unmarkedTo = Math.max(start, position);
      parts.push(text.slice(position, unmarkedTo), element("mark", {}, text.slice(unmarkedTo, end)));
      position = end;
    }
    return [...parts, text.slice(position, to)];
  }

  // The start of the stretch of text that holds the most different words of the question.
  function excerptStart(text, found) {
    const termsFrom = (from) => {
      const within = found.filter(([start, end]) => start >= from && end <= from + EXCERPT_CHARACTERS);
      return new Set(within.map(([, , term]) => term)).size;
    };
    let best = 0;
    for (const [start] of found.slice(0, MOST_EXCERPTS_TO_TRY)) {
      const from = Math.max(0, start - LEAD_CHARACTERS);
      if (termsFrom(from) > termsFrom(best)) best = from;
    }
    const space = text.indexOf(" ", best);
    return best && space >= 0 && space < best + LEAD_CHARACTERS ? space + 1 : best;
  }

  function excerpt(question, text) {
    const found = occurrences(question, text);
    const from = excerptStart(text, found);
    const to = Math.min(text.length, from + EXCERPT_CHARACTERS);
    return element("span", {}, from ? "… " : "", ...marked(text, found, from, to), to < text.length ? "…" : "");
  }

  function link(path, ...children) {
    return element("a", { href: address(new URL(path, root)) }, ...children);
  }

  function notice({ reason = "", links = [], standing }) {
    const parts = [reason];
    for (const [label, title, path] of links) {
      parts.push(" ", element("b", {}, `${label}:`), " ", path ? link(path, title) : title);
    }
    if (!reason && !links.length) return "";
    const colour = ["in-force", "verified"].includes(standing) ? "" : `wd-${standing}`; // a notice is a warning, and never green
    return element("p", { className: `wd-notice ${colour}` }, ...parts);
  }

  function resultItem(question, record) {
    const { title, text = "", labels = [], standing, place = [], date, checked } = record;
    const badges = labels.flatMap((label, at) => {
      const colour = standing && at === 0 ? standing : "kind";
      return [element("b", { className: `wd-standing wd-${colour}` }, label), " "];
    });
    const facts = element("small", {}, ...badges, [place.join(" › "), date, checked].filter(Boolean).join(" · "));
    const heading = element("strong", {}, ...marked(title, occurrences(question, title)));
    const shown = record.lacksText ? element("span", {}, NO_TEXT) : excerpt(question, text);
    const restated = record.statement ? excerpt(question, `In a model's words: ${record.statement}`) : "";
    return element("li", {}, link(record.address, heading, " ", facts, " ", shown, " ", restated), notice(record));
  }

  Object.assign(window.whydocsSearch, { element, resultItem });
})();
