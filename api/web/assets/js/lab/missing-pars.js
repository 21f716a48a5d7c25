// Asks for the pars that the latest of the fitted games lack.

import { api, Problem } from "../api.js";
import { onSubmit } from "../forms.js";
import { toast } from "../notify.js";
import { t } from "../text.js";

onSubmit("[data-missing-pars]", async (_, form) => {
  const { items } = await api("GET", form.dataset.missingPars ?? "");
  const [seen, asked] = [new Set(), new Set()];
  for (const { rules, kingdom, kingdom_par } of items) {
    const key = JSON.stringify([rules, [...kingdom].sort()]);
    if (kingdom_par || !rules || kingdom.length === 0 || seen.has(key)) continue;
    seen.add(key);
    try {
      asked.add((await api("POST", "/v1/dominion/pars", { rules, kingdom })).id);
    } catch (error) {
      if (error instanceof Problem && error.code === "limit_reached" && asked.size > 0) break;
      // Bots cannot play every game that a person can log.
      if (!(error instanceof Problem && error.status === 422)) throw error;
    }
  }
  toast(asked.size > 0 ? t("par.missing.asked", { n: asked.size }) : t("par.missing.none"));
});
