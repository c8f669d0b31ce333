import { expect, test } from "vitest";
import { addition, missingRow, removal } from "./edits";
import { factLists, withField } from "./factLists";
import type { Profile } from "./facts";

const profile = (fields: object) => ({ debts: [], goals: [], expenses: [], ...fields }) as unknown as Profile;

test("when a debt is removed, its goal goes and the other goals still name their own debts", () => {
  const debts = [{ kind: "car" }, { kind: "student" }, { kind: "mortgage" }];
  const goals = [{ debt: 0 }, { debt: 1 }, { debt: 2 }, { kind: "retire" }];
  expect(removal(profile({ debts, goals }), "debts", 1)).toEqual({
    debts: [debts[0], debts[2]],
    goals: [{ debt: 0 }, { debt: 1 }, { kind: "retire" }],
  });
  expect(removal(profile({ debts, goals: [{ debt: 0 }] }), "debts", 2)).not.toHaveProperty("goals");
});

test("a new expense never counts the listed ones twice", () => {
  const kindAfter = (...kinds: string[]) =>
    missingRow(profile({ expenses: kinds.map((kind) => ({ kind, amount: 100 })) }), "expenses").kind;
  expect([kindAfter(), kindAfter("rent"), kindAfter("rent", "total")]).toEqual(["total", "everything_else", "other"]);
});

test("adding the same blank row twice adds it once", () => {
  const first = addition(profile({ debts: [{ kind: "car" }] }), "debts", factLists.debts.blank);
  expect(first.target).toBe("/debts/1/balance");
  expect(addition(profile(first.edits), "debts", factLists.debts.blank)).toEqual(first);
});

test("a field that no longer applies is cleared", () => {
  const hourly = { ...factLists.incomes.blank, amount: 40, per: "hour", hours_per_week: 30 };
  expect(withField(factLists.incomes, hourly, "per", "year")).toEqual({ ...hourly, per: "year", hours_per_week: null });
  const mortgage = { kind: "mortgage", includes_escrow: true, monthly_escrow: 300 };
  expect(withField(factLists.debts, mortgage, "kind", "car")).toEqual({ kind: "car" });
});
