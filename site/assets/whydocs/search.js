// Ranks as `whydocs search` does, step by step as in whydocs/query/search/ranking.py. The dialog and the list both ask here.
(() => {
  "use strict";

  const { Index, Words } = window.whydocsSearch;

  const FIRST_MATCHES = 5; // a question is answered if one of these fits it
  const PASSAGE_SHARE = 0.6; // of the question. Full text is long, and nearly all of it holds some word
  const ANSWER_SHARE = 0.25; // an answer is short, and its own question shows whether it is the right one
  // `supersedes: 2026-01-09-add-cache#plan/D1`, add-cache#D1
  const REFERENCE = /^`?(?:(?:supersedes|amends):\s*)?([^#]+)#(?:([^/]+)\/)?D(\d+)`?$/i;
  const ARCHIVE_DATE = /(?<=^|:)\d{4}-\d\d-\d\d-/;
  const ADR_NUMBER = /^ADR[- ]?0*(\d+)$/i; // ADR-7
  const NUMBERED_RECORD = /[/:](?:adr[-_]?)?0*(\d+)[^/]*#adr\/D1$/i; // docs/adr/0007-cache#adr/D1
  const QUOTED = /["“]([^"“”]+)["”]/g;

  let opening = null;

  function openIndex() {
    opening ??= Index.open().catch((error) => {
      opening = null;
      throw error;
    });
    return opening;
  }

  // A failure often means that the site was built again, so the job gets a second try with a fresh index.
  async function withIndex(job) {
    try {
      return await job(await openIndex());
    } catch {
      opening = null;
      return job(await openIndex());
    }
  }

  async function postingsOf(index, kind, terms) {
    const distinct = [...new Set(terms)];
    const postings = await Promise.all(distinct.map((term) => index.postings(kind, term)));
    return new Map(distinct.map((term, at) => [term, postings[at]]));
  }

  class Question {
    constructor(index, text) {
      this.index = index;
      this.text = text.trim();
      this.constants = index.head.ranking;
      this.words = new Words(index.head.words);
      this.terms = this.words.queryTerms(text);
      this.names = this.words.names(text);
      this.phrases = Array.from(text.matchAll(QUOTED), ([, phrase]) => phrase);
      this.requiredTerms = this.words.queryTerms(this.phrases.join(" "));
      this.spellings = new Set(this.terms); // every term that counted, for marking
      this.known = new Set(); // the terms that occur somewhere
      this.guessed = new Map(); // each word that no finding holds, with the words that it may mean
    }

    // The decisions that the question names, if it is a reference.
    async named() {
      const isNamed = referenceTest(this.text);
      if (!isNamed) return [];
      const decisions = await this.index.decisions();
      return decisions.filter(({ ref }) => isNamed(ref));
    }

    // Decisions, alternatives, open questions and proposals, best first.
    async findings() {
      await this.guess();
      const wanted = this.terms.flatMap((term) => [term, ...this.synonyms(term), ...this.standIns(term)]);
      const postings = await postingsOf(this.index, "findings", wanted);
      const matches = this.match("findings", postings, (term) => this.synonyms(term));
      const ownScores = new Map(matches.map(({ place, score }) => [place, score]));
      this.liftProposals(matches);
      for (const match of matches) {
        const proposalScore = ownScores.get(this.index.proposalOf[match.place]) ?? 0;
        match.score += this.constants.proposalShare * proposalScore;
      }
      await this.liftNames("findings", matches);
      const shown = matches.filter(({ place }) => !this.index.hidden.has(place));
      return this.ordered(shown, postings);
    }

    // A short question asks about a whole subject, which is what a proposal explains.
    liftProposals(matches) {
      const { proposalLifts, liftedProposals, liftingShare } = this.constants;
      const lift = proposalLifts[this.terms.length - 1] ?? 1;
      const proposals = matches.filter(({ place, share }) => this.index.proposals.has(place) && share >= liftingShare);
      for (const match of this.bestFirst(proposals).slice(0, liftedProposals)) match.score *= lift;
    }

    // What spells out a name gains the best score, times the name's part of the question.
    async liftNames(kind, matches) {
      const bestScore = matches.reduce((best, { score }) => Math.max(best, score), 0) || 1;
      const byPlace = new Map(matches.map((match) => [match.place, match]));
      for (const name of this.names) {
        const part = Math.max(this.words.queryTerms(name).length, 1) / Math.max(this.terms.length, 1);
        if (part < this.constants.nameShare) continue;
        for (const place of (await this.index.postings(kind, this.words.nameTerm(name))).keys()) {
          if (!byPlace.has(place)) {
            byPlace.set(place, { place, score: 0, share: 0, terms: 0 });
            matches.push(byPlace.get(place));
          }
          const match = byPlace.get(place);
          match.score += part * bestScore;
          match.share = Math.max(match.share, part);
        }
      }
    }

    // A judge's answers and all other text, each best first. Ask for the findings before, since that guesses at unknown words.
    async passages() {
      const wanted = this.terms.flatMap((term) => [term, ...this.standIns(term)]);
      const postings = await postingsOf(this.index, "passages", wanted);
      const matches = this.match("passages", postings, () => []);
      await this.liftNames("passages", matches);
      const { answerTerm } = this.index.head;
      const answerPlaces = answerTerm ? await this.index.postings("passages", answerTerm) : new Map();
      const answers = matches.filter(({ place, share }) => answerPlaces.has(place) && share >= ANSWER_SHARE);
      const others = matches.filter(({ place, share }) => !answerPlaces.has(place) && share >= PASSAGE_SHARE);
      return { answers: this.ordered(answers, postings), others: this.ordered(others, postings) };
    }

    isAnsweredBy(findings) {
      return findings.slice(0, FIRST_MATCHES).some(({ share }) => share >= this.constants.fittingShare);
    }

    // The words, as they were typed, that neither findings nor passages hold, and for which there is no guess.
    unknownWords() {
      const unknown = this.words.split(this.text).filter((word) => {
        const terms = this.words.askedAs(word);
        return terms.length && !this.guessed.has(word) && !terms.some((term) => this.known.has(term));
      });
      return [...new Set(unknown)];
    }

    // The index knows no word order, so quoted words are checked in the record itself.
    hasPhrases({ title, text = "", lacksText }) {
      if (lacksText) return true; // its result says that this was not checked
      const folded = (some) => this.words.split(some).join(" ").toLowerCase();
      return this.phrases.every((phrase) => folded(`${title} ${text}`).includes(folded(phrase)));
    }

    synonyms(term) {
      const table = this.index.head.synonyms;
      return Object.hasOwn(table, term) ? table[term] : [];
    }

    // A word that has synonyms is spelt rightly, and one in quotes is meant as it stands.
    async guess() {
      const postings = await postingsOf(this.index, "findings", this.terms);
      for (const word of this.words.split(this.text)) {
        const [term] = this.words.askedAs(word);
        if (postings.get(term)?.size !== 0 || this.synonyms(term).length || this.requiredTerms.includes(term)) continue;
        const meant = this.words.guesses(word, await this.index.vocabulary());
        if (meant.length) this.guessed.set(word, meant);
      }
    }

    // The terms of the words that were guessed for this one.
    standIns(term) {
      const [, meant = []] = [...this.guessed].findLast(([word]) => this.words.askedAs(word)[0] === term) ?? [];
      return this.words.queryTerms(meant.join(" "));
    }

    match(kind, postings, synonymsOf) {
      // As in whydocs/text/rarity.py.
      const rarity = (term) => Math.log(1 + this.index.sizes[kind] / Math.max(postings.get(term).size, 1));
      const matches = new Map();
      let whole = 0;
      for (const term of this.terms) {
        if (postings.get(term).size) this.known.add(term);
        const meant = this.standIns(term);
        // A mistyped word is as rare as the word that it stands for, and a rare synonym says no more than the word.
        const ownRarity = Math.min(...[term, ...meant].map(rarity));
        const cappedRarity = (spelling) => Math.min(ownRarity, rarity(spelling));
        const best = this.bestSpellings(term, [...synonymsOf(term), ...meant], postings, cappedRarity);
        whole += best.size ? ownRarity : ownRarity * this.constants.unknownFactor;
        for (const [place, { score, worth }] of best) {
          if (!matches.has(place)) matches.set(place, { place, score: 0, held: 0, terms: 0 });
          matches.get(place).score += score;
          matches.get(place).held += worth;
          matches.get(place).terms += 1;
        }
      }
      return Array.from(matches.values(), ({ held, ...match }) => ({ ...match, share: held / whole }));
    }

    // For each record, its score for one term and the worth of the word that gave it. Only the best word counts.
    bestSpellings(term, others, postings, rarity) {
      const { otherWordFactor, rarityPower, fullWeight } = this.constants;
      const best = new Map();
      for (const spelling of new Set([term, ...others])) {
        this.spellings.add(spelling);
        const factor = spelling === term ? 1 : otherWordFactor;
        const itsRarity = rarity(spelling);
        const worth = factor * itsRarity;
        const fullScore = factor * itsRarity ** rarityPower;
        for (const [place, weight] of postings.get(spelling)) {
          const score = (fullScore * weight) / fullWeight;
          if (!best.has(place) || score > best.get(place).score) best.set(place, { score, worth });
        }
      }
      return best;
    }

    // The matches that hold every quoted word, best first.
    ordered(matches, postings) {
      const kept = matches.filter(({ place }) => this.requiredTerms.every((term) => postings.get(term)?.has(place)));
      return this.bestFirst(kept);
    }

    // Among equals the newest is first.
    bestFirst(matches) {
      const { ageOf } = this.index;
      return matches.sort((a, b) => b.score - a.score || ageOf[a.place] - ageOf[b.place] || a.place - b.place);
    }
  }

  // Null, or a test for the full references that the text may mean. Project and phase may be left out.
  function referenceTest(text) {
    const [, record] = ADR_NUMBER.exec(text) ?? [];
    if (record) return (ref) => NUMBERED_RECORD.exec(ref)?.[1] === record;
    const [, written, phase, number] = REFERENCE.exec(text.toLowerCase()) ?? [];
    if (!written) return null;
    const spellings = [written, written.replace(ARCHIVE_DATE, "")];
    return (ref) => {
      const [, ownChange, ownPhase, ownNumber] = REFERENCE.exec(ref.toLowerCase()) ?? [];
      const isSameChange = spellings.some((change) => ownChange === change || ownChange?.endsWith(`:${change}`));
      return isSameChange && ownNumber === number && (!phase || ownPhase === phase);
    };
  }

  // Runs the job with the text as a Question. Rejects if the index cannot be loaded.
  function ask(text, job) {
    return withIndex((index) => job(new Question(index, text)));
  }

  // The references of the listed decisions that hold every word and phrase, best first. So a further word only narrows.
  // Null if the text has no word to look for, such as "the".
  function matching(text) {
    return ask(text, async (question) => {
      const named = await question.named();
      if (named.length) return [...new Set(named.map(({ ref, listedAs }) => listedAs || ref))];
      if (!question.terms.length && !question.names.length) return null;
      const [findings, decisions] = await Promise.all([question.findings(), question.index.decisions()]);
      const refAt = new Map(decisions.map(({ place, ref }) => [place, ref]));
      let matches = findings.filter(({ place, terms }) => refAt.has(place) && terms === question.terms.length);
      if (question.phrases.length) {
        const records = await Promise.all(matches.map(({ place }) => question.index.record(place)));
        matches = matches.filter((_, at) => question.hasPhrases(records[at]));
      }
      return matches.map(({ place }) => refAt.get(place));
    });
  }

  // On a disk, a link to a folder shows the folder's listing.
  function address(link) {
    const url = new URL(link, location);
    if (url.protocol === "file:" && url.pathname.endsWith("/")) url.pathname += "index.html";
    return url;
  }

  function leadToPage(event) {
    const link = event.target.closest?.("a[href]");
    if (link?.protocol === "file:" && link.pathname.endsWith("/")) link.href = address(link.href);
  }

  if (location.protocol === "file:") {
    for (const use of ["click", "auxclick", "contextmenu"]) addEventListener(use, leadToPage, { capture: true });
  }

  Object.assign(window.whydocsSearch, { address, ask, matching, openIndex });
})();
