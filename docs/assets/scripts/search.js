// Adapts Material's search, which has no settings for any of this, and so runs before Material's script.
// The index is fetched on first use; a section that defines a term of the glossary ranks first for it;
// and American spellings find the book's British ones. Zensical's search is another program, and is left alone.
"use strict";

(() => {
  const GLOSSARY = new URL("../../reference/notation.html", document.currentScript.src);
  const ROOT = new URL("..", GLOSSARY);
  const [SETUP, QUERY] = [0, 2]; // the kinds of message that Material sends to its worker
  const TERM_BOOST = 5000; // Material gives a word 1000 in a title, and 1 in the text
  const SECTION_BOOSTS = [
    [/^reference\/api\.html/, 0.01],
    [/#(exercises|references)$/, 0.2],
  ];
  const SPELLINGS = [
    [/(?<=\w\w[iy])z/, "s"], // normalize, analyze
    [/(?<=\w{3})or/, "our"], // color
    [/(?<=\w{3})l(?=ed|ing|er)/, "ll"], // unlabeled
    [/(?<=\w\w)ter(?:(?=ed)e)?/, "tre"], // center, centered
    [/(?<=\w{3})nse/, "nce"], // license
    [/^gray/, "grey"],
  ];

  const terms = new Map(); // by the location of the section that defines them
  let searcher, wholeText;

  async function readGlossary() {
    const html = await (await fetch(GLOSSARY)).text();
    for (const link of new DOMParser().parseFromString(html, "text/html").querySelectorAll("dt a")) {
      const section = new URL(link.getAttribute("href"), GLOSSARY).href.slice(ROOT.href.length);
      terms.set(section, [...(terms.get(section) ?? []), link.textContent]);
    }
  }

  function rank({ config, docs }) {
    config.fields.tags = { boost: TERM_BOOST };
    for (const section of docs) {
      section.tags = terms.get(section.location);
      section.boost = SECTION_BOOSTS.find(([place]) => place.test(section.location))?.[1];
    }
  }

  // Respells a word only if the book uses the result, so that "size" and "prior" stay as they are.
  function british(word) {
    const variants = SPELLINGS.map(([american, ours]) => word.replace(american, ours));
    return variants.find(variant => variant !== word && new RegExp(`\\b${variant}`).test(wholeText)) ?? word;
  }

  const wanted = new Promise(resolve => {
    document.querySelector(".md-search")?.addEventListener("focusin", resolve);
    const parameters = new URLSearchParams(location.search);
    if (parameters.has("q") || parameters.has("h")) resolve(); // a shared search, or words to highlight
  });

  const { open, send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (method, url, ...rest) {
    if (String(url).endsWith("/search_index.json")) {
      const proceed = () => send.call(this);
      this.send = () => wanted.then(readGlossary).then(proceed, proceed);
    }
    return open.call(this, method, url, ...rest);
  };

  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.type === SETUP && message.data?.docs) {
      searcher = this;
      wholeText = message.data.docs.map(({ title, text }) => `${title} ${text}`).join(" ").toLowerCase();
      rank(message.data);
    } else if (this === searcher && message.type === QUERY) {
      message.data = message.data.toLowerCase().replace(/[a-z]+/g, british);
    }
    return postMessage.call(this, message, ...rest);
  };
})();
