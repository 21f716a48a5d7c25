import { expect, test } from "@playwright/test";
import { sources } from "./support/sources.js";

const templates = sources("templates", ".html");
const withIncluded = (name) => templates.get(name).replace(/include "([^"]+\.html)"/g, (_, part) => withIncluded(part));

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
  const calls = [...templates.keys()].flatMap((name) => [...callsIn(name)]);
  expect(calls.length).toBeGreaterThan(500);
  expect(calls.filter(({ file, macro }) => !templates.get(file).includes(`macro ${macro}(`))).toEqual([]);
});
