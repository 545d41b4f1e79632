// The progress page, and the export of the record as an answers file.
"use strict";

for (const place of document.querySelectorAll("#progress")) {
  const { make, button, record, chapters, root } = GDBOOK;

  // Code goes in as a string, so that it is checked by itself, exactly as it was on the page.
  const quotedCode = (code) => {
    const escaped = code.replace(/\\|"(?="")|[\0\r]/g, (mark) => JSON.stringify(mark).slice(1, -1));
    return `"""\\\n${escaped}\n"""`;
  };
  const lines = ([key, { draft, checked }]) => {
    const isCode = Object.hasOwn(GDBOOK.functions, key);
    const line = (text) => `answers[${JSON.stringify(key)}] = ${isCode ? quotedCode(text) : JSON.stringify(text)}`;
    const parts = checked ? [line(checked.text)] : [];
    if (draft?.trim() && draft !== checked?.text) {
      parts.push(`# A draft, which was not checked:\n${line(draft).replace(/^/gm, "# ")}`);
    }
    return parts.map((part) => `\n${part}\n`).join("");
  };
  const download = button("Export as an answers file", () => {
    const text = GDBOOK.header + Object.entries(record.all()).map(lines).join("");
    const file = new Blob([text], { type: "text/x-python" });
    make("a", { href: URL.createObjectURL(file), download: "answers.py" }).click();
  });

  const list = make("ul");
  const notice = make("p", { role: "status" });
  place.replaceChildren(notice, list, make("div", { className: "tools" }, download));
  record.watch((answers) => {
    notice.textContent = record.lasts()
      ? "Your answers are kept in this browser, and are sent nowhere. Clearing the site's data erases them, so export them if they matter to you."
      : "This browser is not keeping your progress: its storage is blocked or full. An answer lasts only until you leave its page.";
    list.replaceChildren(...chapters.map(({ title, page, keys }) => {
      const [value, max] = [record.solved(answers, keys), keys.length];
      return make("li", {}, make("a", { href: new URL(`${page}#exercises`, root) }, title),
        make("progress", { value, max, ariaLabel: title }), make("span", {}, `${value} of ${max}`));
    }));
  });
}
