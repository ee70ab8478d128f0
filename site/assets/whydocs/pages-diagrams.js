// Draws Mermaid diagrams with the script that the setting `mermaid-script` names. Without it they stay code.
(() => {
  "use strict";

  let loading;
  let drawn = 0;

  async function loadMermaid(address) {
    if (address.pathname.endsWith(".mjs")) return (await import(address)).default;
    await new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: address });
      script.onload = resolve;
      script.onerror = reject;
      document.head.append(script);
    });
    return window.mermaid;
  }

  async function prepareMermaid(address) {
    const mermaid = await loadMermaid(address);
    // "strict" keeps HTML and click handlers in a diagram from taking effect.
    // The diagram lies on white in both colour schemes, so it need not be drawn again when they change.
    mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, theme: "neutral" });
    return mermaid;
  }

  async function draw(code) {
    const address = new URL(code.dataset.script, location);
    delete code.dataset.script;
    try {
      const mermaid = await (loading ??= prepareMermaid(address));
      const { svg } = await mermaid.render(`wd-diagram-${++drawn}`, code.textContent);
      const drawing = Object.assign(document.createElement("div"), { className: "wd-drawing", innerHTML: svg });
      drawing.style.setProperty("--wd-drawn-width", `${drawing.querySelector("svg").viewBox.baseVal?.width ?? 0}px`);
      drawing.tabIndex = 0; // so that the keyboard can scroll it
      code.replaceWith(drawing);
    } catch {
      code.dataset.failed = "";
    }
  }

  window.whydocsPages.onEveryPage(() => document.querySelectorAll(".wd-diagram[data-script]").forEach(draw));
})();
