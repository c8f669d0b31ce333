import { queryOptions } from "@tanstack/react-query";
import { api, ask, type Schemas } from "./client";

export type PersonaSet = Schemas["PersonaSet"];
export type Member = Schemas["PersonaMember"];
export type Facts = Schemas["PersonaFacts"];
export type Added = Schemas["Added"];

export const starterSet = "starter";

export const setsQuery = queryOptions({
  queryKey: ["persona-sets"],
  queryFn: async () => (await ask(api.GET("/api/persona-sets"))) ?? [],
});

export const factLabels: Record<keyof Facts, string> = {
  age: "Age",
  annual_gross_income: "Yearly income",
  cash_savings: "Cash savings",
  total_debt: "Total debt",
  dependents: "Dependents",
  gig_worker: "Gig worker",
  fire_goal: "FIRE goal",
};

export const factNames = Object.keys(factLabels) as (keyof Facts)[];
