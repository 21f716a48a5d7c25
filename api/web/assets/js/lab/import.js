// Importing a log: a dropped or chosen file, or pasted text, is previewed before anything is stored.

import { api, Problem } from "../api.js";
import { find, h, on } from "../dom.js";
import { bodyOf, onSubmit } from "../forms.js";
import { clearProblems, explain, markField } from "../problems.js";
import { ReadingTable } from "../reading.js";
import { refresh } from "../regions.js";
import { t } from "../text.js";
import { describe } from "./report.js";

const MOST_BYTES = 32 << 20;

const form = /** @type {HTMLFormElement} */ (find("#import"));
const chooser = /** @type {HTMLInputElement} */ (find("#file"));
const go = /** @type {HTMLButtonElement} */ (find("#go"));
const imported = find("#imported");

let file = new Blob();
let table = new ReadingTable(false);
let previews = 0;
let pause = 0;

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const zones = new Set([zone, "UTC", ...Intl.supportedValuesOf("timeZone")]);
find("[name=time_zone]").append(...[...zones].map((name) => h("option", {}, name)));

/** The reader has seen the rows that cannot be read before they press the button, so the good ones are kept. */
function send(/** @type {boolean} */ dry_run) {
  const options = { ...bodyOf(form), ...table.query(), dry_run: `${dry_run}`, keep_good_rows: "true" };
  return api("POST", `/v1/dominion/playtests/import?${new URLSearchParams(options)}`, file);
}

/** @param {{imported: number, updated: number, problem_count: number}} report */
function offer({ imported: n, updated, problem_count }) {
  if (updated > 0) return n > 0 ? t("lab.import.go.both", { n, updated }) : t("lab.import.go.update", { n: updated });
  return t(problem_count > 0 ? "lab.import.go.good" : "lab.import.go", { n });
}

async function preview() {
  const turn = ++previews;
  go.disabled = true;
  const report = await send(true).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    return error;
  });
  if (turn !== previews) return;
  if (report instanceof Problem) {
    const { reading } = report.members;
    // What a choice or a lost connection caused can be mended here, with the other choices kept.
    const isFilesFault = report.status === 413 || (report.code === "unreadable_file" && !table.sheet);
    if (isFilesFault && !(reading?.columns.length > 1)) return refuse(report);
    find("#report").replaceChildren(
      h("p", { class: "notice bad", role: "alert" }, reading ? t("lab.import.choose") : explain(report)),
    );
    if (reading) table.draw(find("#reading"), reading);
    return;
  }
  find("#report").replaceChildren(...describe(report));
  table.draw(find("#reading"), report.reading);
  go.textContent = offer(report);
  go.disabled = report.imported + report.updated === 0;
}

/** @param {Problem} problem */
function refuse(problem) {
  form.hidden = true;
  markField(chooser, explain(problem));
}

/**
 * @param {Blob} chosen
 * @param {string} name
 */
async function open(chosen, name) {
  clearProblems(find("main"));
  imported.hidden = true;
  if (chosen.size > MOST_BYTES) return refuse(new Problem({ status: 413, code: "file_too_large" }));
  // A copy, so that what is imported is what was previewed, even if the file is saved again in between.
  const bytes = await chosen.arrayBuffer().catch(() => null);
  if (!bytes) return refuse(new Problem({ status: 422, code: "unreadable_file" }));
  file = new Blob([bytes]);
  table = new ReadingTable(false);
  table.draw(find("#reading"));
  go.textContent = t("lab.tab.import");
  find("#file-name").textContent = name;
  find("#report").replaceChildren(t("lab.import.reading"));
  form.hidden = false;
  find("#file-name").focus();
  await preview();
}

chooser.addEventListener("change", async () => {
  const chosen = chooser.files?.[0];
  if (chosen) await open(chosen, chosen.name);
  // Choosing the same file again, once it is mended, has to count as a change.
  chooser.value = "";
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    find(".drop").classList.toggle("over", type === "dragover");
    const dropped = event.dataTransfer.files[0];
    if (type === "drop" && dropped) open(dropped, dropped.name);
  });
}

onSubmit("#source", ({ text = "" }) => open(new Blob([text]), t("lab.import.text")));
on("input", "#import", () => {
  // Until the choice has been previewed, neither the button nor an earlier answer is about it.
  previews++;
  go.disabled = true;
  clearTimeout(pause);
  pause = setTimeout(preview, 250);
});

onSubmit("#import", async () => {
  const report = await send(false);
  form.hidden = true;
  await refresh().finally(() => {
    const added = (report.imported > 0 || report.updated === 0) && t("lab.import.done", { n: report.imported });
    const updated = report.updated > 0 && t("lab.import.updated", { n: report.updated });
    find("b", imported).textContent = [added, updated].filter(Boolean).join(" ");
    imported.hidden = false;
    imported.focus();
  });
});

// An undo makes both the good news and the preview's duplicates stale.
document.addEventListener("refreshed", () => {
  imported.hidden = true;
  if (!form.hidden) preview();
});
