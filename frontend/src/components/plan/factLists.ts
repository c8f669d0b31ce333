import type { Fact, Profile } from "./facts";

export type ListKey = "incomes" | "later_incomes" | "expenses" | "contributions" | "debts" | "goals";
type Item<Key extends ListKey> = NonNullable<Profile[Key]>[number];

/** An item of any list, as the form handles it. */
export type Row = Record<string, unknown>;

type FactList = {
  noun: string;
  /** A new item. Its amount is left for the person to give. */
  blank: Row;
  /** The field that holds the item's main amount. */
  amount: string;
  facts: (Fact & { appliesTo?: (row: Row) => boolean })[];
};

type ListOf<Key extends ListKey> = Omit<FactList, "blank" | "facts"> & {
  blank: Omit<Item<Key>, "amount"> & { amount?: null };
  facts: (FactList["facts"][number] & { key: keyof Item<Key> })[];
};

/** Labels the values of an enum. The compiler checks that they are exactly the server's values. */
const choices = <Value extends string>(names: Record<Value, string>) => names;

const periods = choices<Item<"expenses">["per"]>({
  week: "Week",
  two_weeks: "Two weeks",
  half_month: "Half month",
  month: "Month",
  year: "Year",
});

const income: ListOf<"incomes"> = {
  noun: "income",
  amount: "amount",
  blank: {
    earner: "self",
    kind: "wages",
    amount: null,
    per: "year",
    hours_per_week: null,
    after_tax: false,
    quote: "",
  },
  facts: [
    {
      key: "kind",
      label: "Kind",
      required: true,
      entry: choices<Item<"incomes">["kind"]>({
        wages: "Wages",
        self_employment: "Self-employment",
        pension: "Pension",
        social_security: "Social Security",
        other: "Other",
      }),
    },
    {
      key: "earner",
      label: "Earner",
      required: true,
      entry: choices<Item<"incomes">["earner"]>({ self: "Self", partner: "Partner", household: "Household" }),
    },
    { key: "amount", label: "Amount", entry: "number" },
    { key: "per", label: "Per", required: true, entry: choices<Item<"incomes">["per"]>({ hour: "Hour", ...periods }) },
    { key: "hours_per_week", label: "Hours a week", entry: "number", appliesTo: ({ per }) => per === "hour" },
    { key: "after_tax", label: "After tax", entry: "flag", required: true },
  ],
};

const isMortgage = ({ kind }: Row) => kind === "mortgage";

export const factLists: Record<ListKey, FactList> = {
  incomes: income,
  later_incomes: {
    noun: "later income",
    amount: "amount",
    blank: { ...income.blank, kind: "pension", per: "month", at_age: null, in_years: null },
    facts: [
      ...income.facts,
      { key: "at_age", label: "From age", entry: "integer" },
      { key: "in_years", label: "Or in years", entry: "number" },
    ],
  },
  expenses: {
    noun: "expense",
    amount: "amount",
    blank: { kind: "other", amount: null, per: "month", quote: "" },
    facts: [
      {
        key: "kind",
        label: "Kind",
        required: true,
        entry: choices<Item<"expenses">["kind"]>({
          total: "All spending",
          everything_else: "Everything else",
          rent: "Rent",
          childcare: "Childcare",
          food: "Food",
          transport: "Transport",
          utilities: "Utilities",
          insurance: "Insurance",
          other: "Other",
        }),
      },
      { key: "amount", label: "Amount", entry: "number", required: true },
      { key: "per", label: "Per", required: true, entry: periods },
      {
        key: "ends_in_years",
        label: "Ends in years",
        entry: "number",
        empty: "goes on",
        appliesTo: ({ kind }) => kind !== "total",
      },
    ],
  },
  contributions: {
    noun: "contribution",
    amount: "amount",
    blank: { account: "workplace_plan", amount: null, per: "month", percent_of_pay: null, at_limit: false, quote: "" },
    facts: [
      {
        key: "account",
        label: "Into",
        required: true,
        entry: choices<Item<"contributions">["account"]>({
          workplace_plan: "Workplace plan",
          solo_plan: "Solo 401(k) or SEP IRA",
          roth_ira: "Roth IRA",
          traditional_ira: "Traditional IRA",
          hsa: "HSA",
          investing: "Other investing",
          savings: "Savings",
        }),
      },
      { key: "amount", label: "Amount", entry: "number" },
      { key: "per", label: "Per", required: true, entry: periods },
      { key: "percent_of_pay", label: "Or % of pay", entry: "number" },
      { key: "at_limit", label: "The most allowed", entry: "flag", required: true },
    ],
  },
  debts: {
    noun: "debt",
    amount: "balance",
    blank: { kind: "credit_card", balance: null, rate_percent: null, monthly_payment: null, quote: "" },
    facts: [
      {
        key: "kind",
        label: "Kind",
        required: true,
        entry: choices<Item<"debts">["kind"]>({
          credit_card: "Credit card",
          payday: "Payday loan",
          student: "Student loan",
          car: "Car loan",
          mortgage: "Mortgage",
          home_equity: "Home equity",
          medical: "Medical",
          tax: "Tax",
          personal: "Personal loan",
          other: "Other",
        }),
      },
      { key: "balance", label: "Balance", entry: "number" },
      { key: "rate_percent", label: "Rate, %", entry: "number" },
      { key: "monthly_payment", label: "Payment a month", entry: "number" },
      { key: "includes_escrow", label: "Includes escrow", entry: "flag", required: true, appliesTo: isMortgage },
      {
        key: "monthly_escrow",
        label: "Escrow a month",
        entry: "number",
        appliesTo: (debt) => isMortgage(debt) && debt.includes_escrow === true,
      },
    ],
  },
  goals: {
    noun: "goal",
    amount: "amount",
    blank: { kind: "other", amount: null, at_age: null, in_years: null, quote: "" },
    facts: [
      {
        key: "kind",
        label: "Kind",
        required: true,
        entry: choices<Item<"goals">["kind"]>({
          retire: "Retire",
          buy_home: "Buy a home",
          rent_home: "Rent a home",
          buy_car: "Buy a car",
          education: "Education",
          borrow_for_study: "Borrow for study",
          emergency_fund: "Emergency fund",
          pay_off_debt: "Pay off debt",
          other: "Other",
        }),
      },
      {
        key: "debt",
        label: "Which debt",
        entry: "debt",
        empty: "All debts",
        appliesTo: ({ kind }) => kind === "pay_off_debt",
      },
      { key: "amount", label: "Amount", entry: "number" },
      { key: "at_age", label: "At age", entry: "integer" },
      { key: "in_years", label: "In years", entry: "number" },
    ],
  },
} satisfies { [Key in ListKey]: ListOf<Key> };

export const isListKey = (key: string): key is ListKey => Object.hasOwn(factLists, key);

/** Returns a list's items. A debt with an escrow amount counts as including escrow, even if its flag is not set. */
export function rowsOf(profile: Profile, key: ListKey): Row[] {
  const rows: Row[] = profile[key] ?? [];
  return rows.map((row) => (row.monthly_escrow == null ? row : { ...row, includes_escrow: true }));
}

/** Returns an item with one field changed. Other fields that no longer apply are reset to their blank values. */
export function withField({ blank, facts }: FactList, row: Row, field: string, value: unknown): Row {
  const changed = { ...row, [field]: value ?? blank[field] };
  const lapsed = facts.filter(({ appliesTo }) => appliesTo?.(row) && !appliesTo(changed));
  return { ...changed, ...Object.fromEntries(lapsed.map(({ key }) => [key, blank[key]])) };
}
