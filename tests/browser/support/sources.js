import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const web = resolve(import.meta.dirname, "../../../api/web");

/** The texts of the files with that ending under a folder of `api/web`, by their paths within it. */
export function sources(folder, ending) {
  const names = readdirSync(join(web, folder), { recursive: true }).filter((name) => name.endsWith(ending));
  return new Map(names.map((name) => [name, readFileSync(join(web, folder, name), "utf8")]));
}
