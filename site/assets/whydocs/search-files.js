// Reads the files that whydocs/publish/search/files.py writes. They are scripts, so they load from a disk too.
(() => {
  "use strict";

  const folder = new URL("search/", document.currentScript.src);
  const root = new URL("../../../", folder);
  const arrived = new Map();

  const ON_DISK = location.protocol === "file:"; // where one page may not read another
  // As in passages.py.
  const LINKED_HEADING = ":is(h1, h2, h3, h4, h5, h6)[id]";
  const LEFT_OUT = "[data-search-exclude], s, del";
  const NOT_INLINE = ":not(a, b, code, del, em, i, mark, s, span, strong)";

  // As in segment.py. A number is written as one character, and none has a code from these ranges.
  const GAPS = [[0, 0x23], [0x3c, 0x3d], [0x5c, 0x5d], [0xd800, 0xe000]];
  const KEY_LENGTH = 5;

  function receive(name, edition, data) {
    arrived.set(name, { edition, data });
  }

  // `version` only keeps a browser's cache from answering with the file of an earlier build.
  function load(name, version) {
    return new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = new URL(`${name}.js${version && `?${version}`}`, folder);
      script.onload = script.onerror = () => {
        const file = arrived.get(name);
        arrived.delete(name);
        script.remove();
        if (file) resolve(file);
        else reject(new Error(`${script.src} could not be loaded`));
      };
      document.head.append(script);
    });
  }

  async function unpack(packed) {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Response(stream).json();
  }

  // The parsed page runs no script and loads nothing.
  async function fetchPage(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} could not be loaded`);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const excluded of page.querySelectorAll(LEFT_OUT)) excluded.remove();
    for (const block of page.querySelectorAll(`article ${NOT_INLINE}`)) {
      block.before(" ");
      block.after(" ");
    }
    return page;
  }

  // The text from a heading to the next one that can be linked to.
  function textUnder(heading) {
    const article = heading.ownerDocument.querySelector("article"); // the page, and not a card in it
    const headings = [...article.querySelectorAll(LINKED_HEADING)];
    const next = headings[headings.indexOf(heading) + 1];
    const range = heading.ownerDocument.createRange();
    range.selectNodeContents(article);
    range.setStartAfter(heading);
    if (next) range.setEndBefore(next);
    return range.toString().replace(/\s+/g, " ").trim();
  }

  function crc32(bytes) {
    let crc = ~0;
    for (const byte of bytes) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc >>> 0;
  }

  // One picks the term's bucket, and the other stands for it there.
  function hashes(term) {
    const spelling = new TextEncoder().encode(term);
    const bucketHash = crc32(spelling);
    const backwards = crc32(spelling.reverse());
    const bytes = [24, 16, 8, 0].map((shift) => (backwards >>> shift) & 0xff);
    return [bucketHash, btoa(String.fromCharCode(...bytes)).slice(0, KEY_LENGTH)];
  }

  function asNumber(character) {
    const code = character.codePointAt(0);
    return GAPS.reduce((number, [start, end]) => (code >= end ? number - (end - start) : number), code);
  }

  // One build's index. A record is known by its place: its number, counted through all segments.
  class Index {
    static async open() {
      const { edition, data } = await load("head", Date.now());
      return new Index(edition, data);
    }

    constructor(edition, head) {
      this.edition = edition;
      this.head = head;
      this.files = new Map();
      this.firstPlaces = []; // of each segment
      this.sizes = { findings: 0, passages: head.passages };
      this.ageOf = []; // of each record's change; the newest is 0
      this.proposals = new Set(); // their places
      this.proposalOf = []; // the place of the proposal of each finding's change
      this.kindOf = []; // "findings" or "passages", for each record
      this.hidden = new Set(); // findings that are never shown
      for (const segment of head.segments) this.addSegment(segment);
    }

    addSegment({ runs, ages }) {
      this.firstPlaces.push(this.ageOf.length);
      runs.forEach(([hidden, findings, others, hasProposal], run) => {
        const first = this.ageOf.length;
        const proposal = hasProposal ? first + hidden + findings - 1 : -1;
        if (hasProposal) this.proposals.add(proposal);
        for (let place = first; place < first + hidden + findings + others; place++) {
          if (place < first + hidden) this.hidden.add(place);
          this.kindOf.push(place < first + hidden + findings ? "findings" : "passages");
          this.proposalOf.push(place < proposal ? proposal : -1);
          this.ageOf.push(ages[run] ?? -1);
        }
        this.sizes.findings += hidden + findings;
      });
    }

    // Each of the "findings" or "passages" that holds the term, with the term's weight there.
    async postings(kind, term) {
      const [bucketHash, key] = hashes(term);
      const segments = await this.file(`t${bucketHash % this.head.buckets}`);
      const postings = new Map();
      segments.forEach((text, segment) => {
        const own = text.split("!").find((each) => each.startsWith(key)) ?? "";
        const numbers = Array.from(own.slice(KEY_LENGTH), asNumber);
        for (let at = 0; at < numbers.length; at += 2) {
          const place = this.firstPlaces[segment] + numbers[at];
          if (this.kindOf[place] === kind) postings.set(place, numbers[at + 1]);
        }
      });
      return postings;
    }

    async record(place) {
      const segment = this.firstPlaces.findLastIndex((first) => first <= place);
      const number = place - this.firstPlaces[segment];
      const { name, chunks } = this.head.segments[segment];
      const chunk = chunks.findLastIndex((first) => first <= number);
      const file = `${name}-${chunk}`;
      const records = await this.once(file, async () => unpack((await load(file, "")).data));
      const record = records[number - chunks[chunk]];
      if (!record.text_is_on_page) return record;
      if (ON_DISK) return { ...record, lacksText: true };
      return { ...record, text: await this.textAt(record.address) };
    }

    async textAt(address) {
      const [path, anchor] = address.split("#");
      const page = await this.once(path, () => fetchPage(new URL(`${path}?${this.edition}`, root)));
      return textUnder(page.getElementById(anchor));
    }

    // Every decision, with its place, and its twin if lists show that instead.
    decisions() {
      return this.once("decisions", async () => {
        const segments = await Promise.all((await this.file("references")).map(unpack));
        return segments.flatMap((references, segment) =>
          references.map(([ref, number, listedAs]) => ({ ref, place: this.firstPlaces[segment] + number, listedAs })),
        );
      });
    }

    // The words that a partial word or a typo may mean.
    vocabulary() {
      return this.once("known words", async () => unpack(await this.file("vocabulary")));
    }

    file(name) {
      return this.once(name, async () => {
        const { edition, data } = await load(name, this.edition);
        if (edition !== this.edition) throw new Error("the site has been built again");
        return data;
      });
    }

    once(name, make) {
      if (!this.files.has(name)) this.files.set(name, make());
      return this.files.get(name);
    }
  }

  Object.assign((window.whydocsSearch ??= {}), { Index, receive, root, unpack });
})();
