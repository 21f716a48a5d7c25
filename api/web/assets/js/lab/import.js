// Importing a log: a dropped or chosen file, or pasted text, is previewed before anything is stored.

import { api, Problem } from "../api.js";
import { find, on } from "../dom.js";
import { bodyOf, onSubmit } from "../forms.js";
import { clearProblems, explain, markField } from "../problems.js";
import { refresh } from "../regions.js";
import { t } from "../text.js";
import { describe } from "./report.js";

const MOST_BYTES = 32 << 20;

const form = /** @type {HTMLFormElement} */ (find("#import"));
const chooser = /** @type {HTMLInputElement} */ (find("#file"));
const go = /** @type {HTMLButtonElement} */ (find("#go"));
const imported = find("#imported");

let file = new Blob();
let previews = 0;

/** The reader has seen the rows that cannot be read before they press the button, so the good ones are kept. */
function send(/** @type {boolean} */ dry_run) {
  const options = new URLSearchParams({ ...bodyOf(form), dry_run: `${dry_run}`, keep_good_rows: "true" });
  return api("POST", `/v1/dominion/playtests/import?${options}`, file);
}

async function preview() {
  const turn = ++previews;
  go.disabled = true;
  const report = await send(true).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    return error;
  });
  if (turn !== previews) return;
  if (report instanceof Problem) return refuse(report);
  find("#report").replaceChildren(...describe(report));
  go.textContent = t(report.problem_count > 0 ? "lab.import.go.good" : "lab.import.go", { n: report.imported });
  go.disabled = report.imported === 0;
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
on("change", "#import", preview);

onSubmit("#import", async () => {
  const report = await send(false);
  form.hidden = true;
  await refresh().finally(() => {
    find("b", imported).textContent = t("lab.import.done", { n: report.imported });
    imported.hidden = false;
    imported.focus();
  });
});

// An undo makes both the good news and the preview's duplicates stale.
document.addEventListener("refreshed", () => {
  imported.hidden = true;
  if (!form.hidden) preview();
});
