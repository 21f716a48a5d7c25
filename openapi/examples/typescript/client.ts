// A typed client, from the types that `npm run generate` makes of the spec.
import createClient from "openapi-fetch";
import type { components, paths } from "./herald.js";

export type Schemas = components["schemas"];

export function connect(token?: string) {
  const baseUrl = process.env.HERALD_URL ?? "http://127.0.0.1:8080";
  return createClient<paths>({ baseUrl, headers: token ? { authorization: `Bearer ${token}` } : {} });
}

/** The answer's body. A problem document is thrown. */
export async function must<T>(call: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}
