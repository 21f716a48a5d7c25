import { expect, test } from "@playwright/test";
import { sources } from "./support/sources.js";

const read = (folder, ending) => sources(folder, ending).values();

const files = [...read("strings", ".json"), ...read("../../domain/data/texts", ".json")];
const entries = files.flatMap((file) => Object.entries(JSON.parse(file)));
const keys = entries.map(([key]) => key);
const slots = (text) => [...new Set([...text.matchAll(/\{(\w+)/g)].map((match) => match[1]))].sort().join();

test("every string has an English and a Korean text, with the same values", () => {
  const whole = (texts) => texts.length === 2 && texts.every(Boolean) && slots(texts[0]) === slots(texts[1]);
  expect(entries.filter(([, texts]) => !whole(texts))).toEqual([]);
  const untranslated = ([, [english, korean]]) =>
    english === korean && /[a-z]{3}/.test(english.replace(/\{.*?\}/g, ""));
  expect(entries.filter(untranslated)).toEqual([]);
});

test("no key is defined twice", () => {
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test("every key that a template or a script names is defined", () => {
  const source = [...read("templates", ".html"), ...read("assets/js", ".js")].join("\n");
  const named = [...source.matchAll(/\bt\(\s*["']([\w.]+)["']\s*[,)]/g)].map((match) => match[1]);
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((key) => !keys.includes(key))).toEqual([]);
});

test("every error code of the API has a string", async () => {
  const answer = await fetch(`http://127.0.0.1:${process.env.HERALD_TEST_PORT}/v1/errors?limit=200`);
  const { items } = await answer.json();
  expect(items.length).toBeGreaterThan(50);
  expect(items.map(({ code }) => `error.${code}`).filter((key) => !keys.includes(key))).toEqual([]);
});
