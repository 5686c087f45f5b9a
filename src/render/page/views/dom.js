// Elements from data. Text only ever becomes text nodes, so a name from a file cannot be markup.

/** @import { Table } from "./types.d.ts" */
/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(text, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, text);
}

/**
 * @param {string[]} lines
 * @param {string} [className]
 */
export function paragraphs(lines, className = "") {
  return lines.map((line) => element("p", { className }, line));
}

/**
 * With `choose`, each row begins with a button, and the whole row can be clicked.
 * @param {Table} data
 * @param {(row: number) => void} [choose]
 */
export function table({ headings, rows }, choose) {
  const className = (/** @type {number} */ column) => (headings[column].startsWith(">") ? "figure" : "");
  const head = headings.map((text, column) => element("th", { className: className(column) }, text.replace(/^>/, "")));
  const body = rows.map((cells, row) => {
    const content = cells.map((text, column) => (choose && column === 0 ? element("button", {}, text) : text));
    const line = element("tr", {}, ...content.map((cell, column) => element("td", { className: className(column) }, cell)));
    if (choose) line.onclick = () => choose(row);
    return line;
  });
  const parts = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...body)];
  return element("table", { className: choose ? "choices" : "" }, ...parts);
}

/**
 * @param {Element} holder of a table of choices
 * @param {number | null} chosen
 */
export function markRow(holder, chosen) {
  holder.querySelectorAll("table.choices tbody tr").forEach((row, index) => {
    row.classList.toggle("chosen", index === chosen);
  });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A cost to a few decimals or, if it is too small for that, to three significant figures.
 * @param {number} value
 */
export function rounded(value, decimals = 2) {
  return String(Number(Math.abs(value) < 0.1 ? value.toPrecision(3) : value.toFixed(decimals)));
}
