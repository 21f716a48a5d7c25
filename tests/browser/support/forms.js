// Holds a page's forms to the API's spec, whether or not a test submits them.

import { readFileSync } from "node:fs";

const spec = JSON.parse(readFileSync(new URL("../../../openapi/openapi.json", import.meta.url), "utf8"));

/** A schema and all that it is made of. */
function variants(schema) {
  if (schema.$ref) return variants(spec.components.schemas[schema.$ref.split("/").at(-1)]);
  const parts = schema.oneOf ?? schema.anyOf ?? schema.allOf;
  return parts ? parts.flatMap(variants) : [schema];
}

function operationOf(request) {
  const [method, address] = request.split(" ");
  const path = address.split("?")[0];
  return Object.keys(spec.paths)
    .filter((pattern) => new RegExp(`^${pattern.replace(/\{\w+\}/g, "[^/]+")}$`).test(path))
    .sort((a, b) => a.split("{").length - b.split("{").length)
    .map((pattern) => spec.paths[pattern][method.toLowerCase()])
    .find(Boolean);
}

function schemasAt(body, name) {
  const inside = (schema, step) => (/^\d+$/.test(step) && schema.items) || schema.properties?.[step] || [];
  const descend = (schemas, step) => schemas.flatMap((schema) => inside(schema, step)).flatMap(variants);
  return name.split("/").reduce(descend, variants(body));
}

function faultsOf({ request, fields }) {
  const operation = operationOf(request);
  if (!operation) return [`${request} is no operation`];
  const body = operation.requestBody?.content["application/json"]?.schema ?? {};
  return fields.flatMap(({ name, choices }) => {
    const schemas = schemasAt(body, name).filter(({ type }) => type !== "null");
    if (schemas.length === 0) return `${request} has no field ${name}`;
    const refused = choices.filter((choice) => schemas.every((schema) => schema.enum && !schema.enum.includes(choice)));
    return refused.map((choice) => `${request} takes no ${choice} as ${name}`);
  });
}

/** The routes, fields and choices of the page's declared forms that the API does not have. */
export async function formFaults(page) {
  const forms = await page.locator("form[data-api], form[data-seat-api]").evaluateAll((forms) =>
    forms.map((form) => ({
      request: form.dataset.api ?? form.dataset.seatApi,
      fields: [...form.querySelectorAll("[name]:not(fieldset, [type=file])")].map((field) => ({
        name: field.name,
        choices: [...(field.options ?? (field.type === "radio" ? [field] : []))].map((it) => it.value).filter(Boolean),
      })),
    })),
  );
  return forms.flatMap(faultsOf);
}
