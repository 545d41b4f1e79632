// The one record of a reader's work, from which every tab, the progress page and the export are drawn.
//
// Format 2 is {format: 2, answers: {"id.part": {draft, checked: {text, right, advice}}}}. `draft` is
// what is in the box, and `checked` is the last answer that was checked. Either may be absent.
// An entry of format 1 is {text, right, runs}, where code that was never checked has no `runs`.
"use strict";

GDBOOK.record = (() => {
  const NAME = "gdbook-progress";
  const unsaved = {}; // this page's entries, in case storage is blocked or full
  const listeners = [];

  const stored = () => {
    try {
      const text = localStorage.getItem(NAME);
      try {
        const { answers } = JSON.parse(text ?? '{"answers": {}}');
        if (answers.constructor === Object) return answers;
      } catch { /* damaged: set aside below */ }
      localStorage.setItem(`${NAME}-damaged`, text);
    } catch { /* blocked */ }
    return {};
  };

  const upToDate = (key, entry) => {
    const { text, right, runs, draft, checked } = entry ?? {};
    if (typeof text === "string") {
      const isDraft = Object.hasOwn(GDBOOK.functions, key) && runs === undefined && right !== true;
      return isDraft ? { draft: text } : { checked: { text, right: right === true } };
    }
    return {
      draft: typeof draft === "string" ? draft : undefined,
      checked: typeof checked?.text === "string" ? checked : undefined,
    };
  };

  const all = () => Object.fromEntries(
    Object.entries({ ...stored(), ...unsaved }).map(([key, entry]) => [key, upToDate(key, entry)]));

  const announce = () => listeners.forEach((listener) => listener(all()));

  // Changes some fields of one entry, and leaves the rest as the latest tab wrote them.
  const update = (key, fields) => {
    const answers = all();
    answers[key] = unsaved[key] = { ...answers[key], ...fields };
    try {
      localStorage.setItem(NAME, JSON.stringify({ format: 2, answers }));
      for (const saved of Object.keys(unsaved)) delete unsaved[saved];
    } catch { /* it stays in `unsaved` */ }
    announce();
  };

  // Will what is written now outlast the page?
  const lasts = () => {
    try {
      localStorage.setItem(`${NAME}-probe`, "1");
      localStorage.removeItem(`${NAME}-probe`);
      return Object.keys(unsaved).length === 0;
    } catch {
      return false;
    }
  };

  // Calls a listener now, and whenever the record may have changed: here, in another tab, or after Back.
  const watch = (listener) => {
    listeners.push(listener);
    listener(all());
  };
  addEventListener("storage", (event) => [NAME, null].includes(event.key) && announce());
  addEventListener("pageshow", announce);

  const solved = (answers, keys) => keys.filter((key) => answers[key]?.checked?.right === true).length;
  return { all, update, lasts, watch, solved };
})();
