// The form that chooses the searches.

import { find, option } from "page/shell.js";
import { button, element, fill } from "views/dom.js";

/** @import { Menu, Search } from "./types.d.ts" */

const MAX_SEARCHES = 6;

/** @param {string} algorithm */
export function plainSearch(algorithm) {
  return { algorithm, heuristic: "", keys: "" };
}

export class SearchForm {
  /** @type {Search[]} */
  searches = [];
  #algorithms;
  #changed;

  /**
   * @param {Menu} menu
   * @param {() => void} changed
   */
  constructor({ algorithms, heuristics }, changed) {
    this.#algorithms = algorithms;
    this.#changed = changed;
    fill(find("#heuristics"), ...heuristics.map((name) => option(name)));
    find("#add-search").onclick = () => {
      const unused = algorithms.find(({ name }) => this.searches.every(({ algorithm }) => algorithm !== name));
      this.set([...this.searches, plainSearch(unused?.name ?? "astar")]);
      find(".search:last-child select").focus();
      changed();
    };
  }

  /** @param {Search[]} searches */
  set(searches) {
    this.searches = searches.slice(0, MAX_SEARCHES);
    fill(find("#searches"), ...this.searches.map((search, index) => this.#row(search, index + 1)));
    find("#add-search", HTMLButtonElement).disabled = this.searches.length === MAX_SEARCHES;
  }

  /**
   * @param {Search} search
   * @param {number} number
   */
  #row(search, number) {
    const options = this.#algorithms.map(({ name, title }) => option(name, title[0].toUpperCase() + title.slice(1)));
    const algorithm = element("select", { ariaLabel: `Algorithm ${number}` }, ...options);
    const field = (/** @type {string} */ name, /** @type {string} */ value) =>
      element("input", { type: "text", ariaLabel: `${name} ${number}`, placeholder: name, value, spellcheck: false, autocapitalize: "none" });
    const heuristic = field("Heuristic", search.heuristic);
    const keys = field("Keys", search.keys);
    keys.placeholder = "key=value";
    heuristic.setAttribute("list", "heuristics");
    algorithm.value = search.algorithm;
    const fit = () => (heuristic.disabled = !this.#algorithms[algorithm.selectedIndex]?.usesHeuristic);
    fit();

    const remove = () => {
      this.set(this.searches.filter((other) => other !== search));
      find("#add-search").focus();
      this.#changed();
    };
    const oninput = () => {
      Object.assign(search, { algorithm: algorithm.value, heuristic: heuristic.value, keys: keys.value });
      fit();
      this.#changed();
    };
    const cross = button("×", remove, { ariaLabel: `Remove search ${number}`, className: "sign", disabled: this.searches.length === 1 });
    return element("div", { className: "search", oninput }, algorithm, cross, heuristic, keys);
  }
}
