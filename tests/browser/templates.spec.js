import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";

const folder = resolve(import.meta.dirname, "../../api/web/templates");
const read = (name) => readFileSync(join(folder, name), "utf8");
const withIncluded = (name) => read(name).replace(/include "([^"]+\.html)"/g, (_, part) => withIncluded(part));

function* callsIn(name) {
  const source = withIncluded(name);
  for (const [, file, alias] of source.matchAll(/import "(.+?)" as (\w+)/g)) {
    for (const [, macro] of source.matchAll(new RegExp(`(?<![\\w.])${alias}\\.(\\w+)\\(`, "g"))) {
      yield { name, file, macro };
    }
  }
}

// MiniJinja looks a macro up only when its branch is drawn.
test("every macro that a template calls is in the file that it imports", () => {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".html"));
  const calls = names.flatMap((name) => [...callsIn(name)]);
  expect(calls.length).toBeGreaterThan(500);
  expect(calls.filter(({ file, macro }) => !read(file).includes(`macro ${macro}(`))).toEqual([]);
});
