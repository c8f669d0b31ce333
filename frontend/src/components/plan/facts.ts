import type { Schemas } from "@/api/client";
import type { ListKey } from "./factLists";

export type Profile = Schemas["FinanceProfile"];

/** How a fact is entered: as numbers, a code of some letters, yes or no, one of the debts, or a named value. */
export type Entry =
  "number" | "integer" | "ages" | "two letters" | "three letters" | "flag" | "debt" | Record<string, string>;

/** `empty` says what it means to leave the fact empty, where that is not "unknown". */
export type Fact = { key: string; label: string; entry: Entry; required?: boolean; empty?: string };

export type SingleFact = Fact & {
  key: keyof Profile;
  /** This fact is a total that can be computed from a list. */
  isTotal?: boolean;
};

const homes: Record<NonNullable<Profile["housing"]>, string> = {
  rents: "Rents",
  mortgage: "Has a mortgage",
  owns_outright: "Owns outright",
  other: "Other",
};

/** The sections of the form, in the same order as the topics under "What was understood". */
export const factGroups: { title: string; lists: ListKey[]; singles: SingleFact[] }[] = [
  {
    title: "Household",
    lists: [],
    singles: [
      { key: "age", label: "Age", entry: "integer" },
      { key: "married", label: "Married", entry: "flag" },
      { key: "partner_age", label: "Partner's age", entry: "integer" },
      { key: "dependents", label: "Dependents", entry: "integer" },
      { key: "children", label: "Children under 18", entry: "integer" },
      { key: "children_ages", label: "Children's ages", entry: "ages" },
      { key: "retired", label: "Retired", entry: "flag" },
      { key: "housing", label: "Housing", entry: homes },
      { key: "state", label: "US state code", entry: "two letters" },
      { key: "country", label: "Country code", entry: "two letters" },
      { key: "currency", label: "Currency code", entry: "three letters" },
    ],
  },
  {
    title: "Income",
    lists: ["incomes", "later_incomes"],
    singles: [
      { key: "annual_gross_income", label: "Gross income a year", entry: "number", isTotal: true },
      { key: "monthly_take_home", label: "Stated net pay a month", entry: "number", isTotal: true },
      { key: "employee", label: "Employee", entry: "flag" },
      { key: "self_employed", label: "Self-employed", entry: "flag" },
      { key: "gig_worker", label: "Gig work is the main income", entry: "flag" },
      { key: "claims_social_security", label: "Draws Social Security", entry: "flag" },
    ],
  },
  {
    title: "Spending",
    lists: ["expenses"],
    singles: [{ key: "monthly_spending", label: "Stated total a month", entry: "number", isTotal: true }],
  },
  {
    title: "Savings",
    lists: ["contributions"],
    singles: [
      { key: "cash_savings", label: "Cash savings", entry: "number" },
      { key: "retirement_savings", label: "Retirement savings", entry: "number" },
      { key: "other_investments", label: "Other investments", entry: "number" },
      { key: "hsa_eligible", label: "HSA eligible", entry: "flag" },
      { key: "workplace_plan", label: "Workplace plan", entry: "flag" },
      { key: "employer_match", label: "Employer match", entry: "flag" },
      { key: "match_percent", label: "Match, cents a dollar", entry: "number" },
      { key: "match_limit_percent", label: "Match limit, % of pay", entry: "number" },
    ],
  },
  { title: "Debts", lists: ["debts"], singles: [] },
  {
    title: "Goals",
    lists: ["goals"],
    singles: [
      { key: "fire_goal", label: "FIRE goal", entry: "flag", required: true },
      { key: "monthly_retirement_spending", label: "To spend a month, retired", entry: "number" },
    ],
  },
];

export const correctedByYou = "Corrected by you";

export const factGrid = "grid grid-cols-[repeat(auto-fill,minmax(min(10.5rem,45%),1fr))] gap-x-3 gap-y-4";
