// Small helpers, the figures that move, and repairs to the theme's accessibility.
// Frames and read-outs are computed when the site is built: there is no mathematics here.
"use strict";

GDBOOK.root = new URL("../../", document.currentScript.src);

// Makes an element. Text only ever goes in as text.
GDBOOK.make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

GDBOOK.button = (text, onclick) => GDBOOK.make("button", { type: "button", onclick }, text);

GDBOOK.editor = (code, label) => {
  const area = GDBOOK.make("textarea", { value: code, spellcheck: false, wrap: "off", ariaLabel: label });
  area.setAttribute("autocapitalize", "off");
  area.fit = () => (area.rows = area.value.split("\n").length + 1);
  area.addEventListener("input", area.fit);
  area.fit();
  return area;
};

for (const control of document.querySelectorAll("figure .control")) {
  const figure = control.closest("figure");
  const [input, frames] = [control.querySelector("input"), figure.querySelectorAll("template")];
  const show = () => {
    const frame = frames[input.value];
    figure.querySelector(".panels").replaceChildren(frame.content.cloneNode(true));
    figure.querySelector("output").textContent = input.ariaValueText = frame.dataset.readout;
  };
  input.addEventListener("input", show);
  input.ariaValueText = frames[input.value].dataset.readout;
  control.hidden = false;
}

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");

// Whatever can scroll sideways shows on which sides there is more, and is reachable by keyboard.
addEventListener("load", () => {
  for (const box of document.querySelectorAll(".md-typeset__scrollwrap, .md-typeset pre > code, .formula")) {
    const mark = () => {
      const hidden = { left: box.scrollLeft, right: box.scrollWidth - box.clientWidth - box.scrollLeft };
      const sides = Object.keys(hidden).filter(side => hidden[side] > 2);
      if (sides.length) {
        box.dataset.more = sides.join(" ");
        box.tabIndex = 0;
      } else {
        delete box.dataset.more;
      }
    };
    mark();
    box.addEventListener("scroll", mark);
    new ResizeObserver(() => requestAnimationFrame(mark)).observe(box);
  }
});
