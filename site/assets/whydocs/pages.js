// What the generated pages do beyond being read: copy a tag, follow an anchor, unfold for print.
// The site's pages.js is this file, followed by pages-filters.js and pages-diagrams.js.
(() => {
  "use strict";

  const CONFIRMATION_MILLISECONDS = 2500;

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

  async function copyTag(button) {
    const reference = button.parentElement.querySelector(".wd-ref");
    const tag = `\`supersedes: ${reference.dataset.tag ?? reference.textContent}\``;
    button.setAttribute("aria-live", "polite");
    try {
      await copy(tag);
      button.textContent = "Copied supersedes tag";
      setTimeout(() => (button.textContent = "Copy tag"), CONFIRMATION_MILLISECONDS);
    } catch {
      button.textContent = tag; // for the reader to copy by hand
    }
    button.focus();
  }

  function addCopyButtons() {
    for (const reference of document.querySelectorAll("footer > .wd-ref")) {
      const footer = reference.parentElement;
      if (footer.querySelector(".wd-copy")) continue;
      const button = document.createElement("button");
      footer.append(Object.assign(button, { className: "wd-copy", textContent: "Copy tag" }));
    }
  }

  function anchoredElement() {
    try {
      return document.getElementById(decodeURIComponent(location.hash.slice(1)));
    } catch {
      return null; // a stray "%" in the address
    }
  }

  function goTo(page, anchor = location.hash) {
    const address = window.whydocsSearch?.address(page) ?? new URL(page, location);
    address.hash = anchor;
    location.replace(address);
  }

  // A long page is split. Its first part knows where each anchor is now, so the others send a lost one there.
  function followAnchor() {
    if (!location.hash) return;
    const target = anchoredElement();
    if (!target) {
      const pager = document.querySelector(".wd-pager[data-first]:has([rel=prev])");
      if (pager) goTo(pager.dataset.first);
      return;
    }
    const laterPage = target.closest(".wd-moved [data-page]");
    if (laterPage) goTo(laterPage.dataset.page);
    else unfold(target);
  }

  function unfold(target) {
    let fold = target.closest(".wd details");
    if (!fold) return;
    while (fold) {
      fold.open = true;
      fold = fold.parentElement.closest(".wd details");
    }
    target.scrollIntoView();
  }

  function unfoldWhilePrinting() {
    const folded = document.querySelectorAll(".wd details:not([open])");
    for (const fold of folded) fold.open = true;
    addEventListener("afterprint", () => folded.forEach((fold) => (fold.open = false)), { once: true });
  }

  // Runs `start` for this page, and for each one that Material's instant navigation swaps in.
  function onEveryPage(start) {
    start();
    window.document$?.subscribe(start);
  }
  window.whydocsPages = { onEveryPage, addCopyButtons };

  document.addEventListener("click", (event) => {
    const button = event.target.closest(".wd-copy");
    if (button) copyTag(button);
  });
  addEventListener("hashchange", followAnchor);
  addEventListener("beforeprint", unfoldWhilePrinting);
  onEveryPage(() => {
    document.documentElement.classList.add("wd-scripted");
    addCopyButtons();
    followAnchor();
  });
})();
