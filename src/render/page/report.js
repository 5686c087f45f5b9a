// Starts a page that `solve` or `analyze --review` wrote.

import { element, fill } from "views/dom.js";
import { embedded, unpack } from "views/payload.js";
import { RaceView } from "views/race.js";
import { ReviewView } from "views/review.js";

/** @import { Race, Review } from "./views/types.d.ts" */

const main = document.querySelector("main") ?? document.body;
try {
  /** @type {{ race: Race } | { review: Review }} */
  const report = unpack(await embedded("report"));
  const { title, setting } = "race" in report ? report.race : report.review;
  main.append(element("header", {}, element("h1", {}, title), element("p", { className: "note" }, setting)));
  if ("race" in report) {
    const view = new RaceView();
    main.append(element("p", { className: "description" }, report.race.description), view.root);
    view.show(report.race);
  } else {
    main.append(new ReviewView(report.review).root);
  }
} catch {
  fill(main, element("p", { role: "alert" }, "This report cannot be shown: the file is damaged, or the browser is too old."));
}
