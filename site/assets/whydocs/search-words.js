// Turns a question into terms, by the rules of whydocs/text/words.py and query/search/vocabulary.py.
// The index brings the tables.
(() => {
  "use strict";

  const NAME_WITH_SIGNS = /(?<![\p{L}\p{N}_])(?:[cf]#(?![\p{L}\p{N}_])|[cg]\+\+)/giu; // C#, g++
  const ACCENT = /[\u0300-\u036f]/g;
  const WORD = /[\p{L}\p{M}\p{N}]+/gu;
  const HUMP = /(?<=[a-z])(?=[A-Z])/; // between "Phase" and "Record"
  const PLURAL_INITIALS = /^[A-Z]{2,}s$/; // PRs, IDs
  const ENGLISH = /^[a-z]+$/;
  const JOINED_WORDS = /[A-Za-z0-9]+(?:(?:[./-]|_+)[A-Za-z0-9]+)*/g; // src/merge_pr.py, add-cache, cache
  const IS_JOINED = /[./_-]|[a-z][A-Z]/;
  const LETTERS = /^\p{L}+$/u;
  const DIGITS = /^\p{Nd}+$/u;

  const stemmer = new window.whydocsSearch.EnglishStemmer();

  class Words {
    constructor(rules) {
      this.rules = rules;
      this.stopWords = new Set(rules.stopWords);
      this.unspacedRun = new RegExp(`[${rules.unspaced}]+`, "gu");
      this.unspaced = new RegExp(`^[${rules.unspaced}]`, "u");
    }

    // Runs of letters, marks and digits, without accents. A run in an unspaced script is a word of its own.
    split(text) {
      const speltOut = text.replace(NAME_WITH_SIGNS, (name) => `${this.rules.speltOut[name.toLowerCase()]} `);
      const unaccented = speltOut.normalize("NFKD").replace(ACCENT, "").normalize("NFC");
      return unaccented.replace(this.unspacedRun, " $& ").match(WORD) ?? [];
    }

    // The distinct terms that say what a question is about, in its order.
    queryTerms(text) {
      const terms = this.split(text).flatMap((word) => this.askedAs(word));
      return [...new Set(terms)].slice(0, this.rules.mostQueryTerms);
    }

    askedAs(word) {
      const folded = fold(word);
      if (this.stopWords.has(folded)) return [];
      if (!this.unspaced.test(word)) return [this.stem(folded)];
      return word.length > 1 ? pairs(word) : [word];
    }

    // "PhaseRecord" is also found by "phase".
    indexedAs(word) {
      return [word, ...word.split(HUMP)].flatMap((part) => this.askedAs(part));
    }

    // One form for "cache", "caches", "cached" and "caching", by Snowball's rules for English.
    stem(word) {
      const cut = [...word].slice(0, this.rules.longestTerm).join("");
      return ENGLISH.test(cut) ? stemmer.stemWord(cut) : cut;
    }

    // The distinct identifiers, paths and hyphenated words, as written. `src/cache.py` also names `cache.py`.
    names(text) {
      const found = (text.match(JOINED_WORDS) ?? []).flatMap((whole) => {
        const steps = whole.split("/");
        return [whole, ...steps, ...steps.flatMap((step) => step.split("."))];
      });
      return [...new Set(found.filter((name) => IS_JOINED.test(name)))].slice(0, this.rules.mostQueryTerms);
    }

    nameTerm(name) {
      return `\`${name.toLowerCase().slice(-this.rules.longestTerm)}\``;
    }

    // The words that begin with this one or, failing that, are one slip away. The shortest first.
    guesses(word, vocabulary) {
      const { shortestOpening, shortestTypo, mostGuesses, longestTerm } = this.rules;
      const typed = fold(word);
      if (typed.length < shortestOpening || typed.length > longestTerm || DIGITS.test(typed)) return [];
      let found = vocabulary.filter((known) => known.startsWith(typed));
      if (!found.length && typed.length >= shortestTypo && LETTERS.test(typed)) {
        found = vocabulary.filter((known) => known[0] === typed[0] && isOneSlipAway(typed, known));
      }
      return found.sort((a, b) => a.length - b.length).slice(0, mostGuesses);
    }
  }

  // One letter is added, left out, wrong, or swapped with the next.
  function isOneSlipAway(typed, known) {
    let same = 0;
    while (same < typed.length && typed[same] === known[same]) same++;
    const [ours, theirs] = [typed.slice(same), known.slice(same)];
    if (ours.slice(1) === theirs || ours === theirs.slice(1) || ours.slice(1) === theirs.slice(1)) return true;
    return ours[0] === theirs[1] && ours[1] === theirs[0] && ours.slice(2) === theirs.slice(2);
  }

  // Python's casefold, which differs from lower case in these two letters.
  function fold(word) {
    const singular = PLURAL_INITIALS.test(word) ? word.slice(0, -1) : word;
    return singular.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");
  }

  // Most words of an unspaced script are two characters long.
  function pairs(run) {
    return Array.from({ length: run.length - 1 }, (_, start) => run.slice(start, start + 2));
  }

  Object.assign(window.whydocsSearch, { Words });
})();
