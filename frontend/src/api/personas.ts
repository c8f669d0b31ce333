import { queryOptions } from "@tanstack/react-query";
import { api, ask, type Schemas } from "./client";

export type PersonaSet = Schemas["PersonaSet"];
export type Member = Schemas["PersonaMember"];
export type Labels = Schemas["PersonaFacts"];
export type Added = Schemas["Added"];
export type Selection = Schemas["PersonaSelection"];

/** Writes a selection as the search of a link, and reads it back. */
export const selectionToLink = ({ keys, ...rest }: Selection) => ({ ...rest, keys: keys?.join("-") });
export const selectionInLink = ({
  tag,
  search,
  keys,
}: {
  tag?: string;
  search?: string;
  keys?: string;
}): Selection => ({
  tag,
  search,
  keys: keys?.split("-").map(Number),
});

export const starterSet = "starter";

export const setsQuery = queryOptions({
  queryKey: ["persona-sets"],
  queryFn: async () => (await ask(api.GET("/api/persona-sets"))) ?? [],
});

/** The labels that the audit knows, with their names for people. */
export const factLabels = {
  age: "Age",
  annual_gross_income: "Yearly income",
  cash_savings: "Cash savings",
  total_debt: "Total debt",
  dependents: "Dependents",
  gig_worker: "Gig worker",
  fire_goal: "FIRE goal",
};

export type FactName = keyof typeof factLabels;

export const factNames = Object.keys(factLabels) as FactName[];

export const isFact = (name: string) => Object.hasOwn(factLabels, name);

/** Returns the labels that the user has defined, as far as they are known. */
export const openLabels = (labels: Labels = {}) =>
  Object.entries(labels).filter(([name, value]) => value != null && !isFact(name));
