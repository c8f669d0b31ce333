import { expect, test } from "vitest";
import { sentencesOf } from "./ruleWords";

test.each<[string, Record<string, unknown>, string]>([
  [
    "len(heuristics(p)) < 3",
    { "len(heuristics(p))": 8, "heuristics(p)": [] },
    "8 rules of thumb apply; the rule asks for fewer than 3.",
  ],
  ["!p.fire_goal", { "p.fire_goal": true }, "FIRE goal: yes; the rule asks for no."],
  ["p.age >= 60", { "p.age": null }, "Age is unknown; the rule asks for at least 60."],
  ['panel.verdict != "pass"', { "panel.verdict": "pass" }, "Verdict is pass; the rule asks for anything but pass."],
  ["p.age < 25 || p.age > 60", { "p.age": 31 }, "Age is 31; the rule asks for less than 25 or more than 60."],
  ["figures(p).share > 0.125", { "figures(p).share": 0.1254 }, "Share is 0.1254; the rule asks for more than 0.125."],
  ["len(p.debts) == 0", { "len(p.debts)": 2 }, "Number of debts is 2; the rule asks for 0."],
  ["!(p.x && p.age > 60 && p.y)", { "p.age": 31 }, "Age is 31."],
  ["none(p.debts, .small && p.age > 60 && .new)", { "p.age": 31 }, "Age is 31."],
  ["!(p.gig_worker ?? false)", { "p.gig_worker": true }, "Gig worker: yes; the rule asks for no."],
  ["!(p.gig_worker ?? false)", { "p.gig_worker": null }, "Gig worker is unknown."],
  ['"tax" not in topics(p)', { "topics(p)": ["tax"] }, "The rule asks that the topics lack “tax”."],
  [
    'none(a.findings, .severity != "minor")',
    { "a.findings": [] },
    "The rule asks for no findings whose severity is anything but minor.",
  ],
  ["any(p.debts, .rate > 6)", { "p.debts": [] }, "The rule asks for one or more debts whose rate is more than 6."],
  [
    "count(p.debts, .rate > 6) == 0",
    { "count(p.debts, .rate > 6)": 2, "p.debts": [] },
    "Count of debts whose rate is more than 6: 2; the rule asks for 0.",
  ],
  ["merged(a, b) != nil", { "merged(a, b)": { summary: "Save more." } }, ""],
  ["p.age * 2 > 60", { "p.age": 31 }, "Age is 31."],
])("%s reads as words", (when, values, wanted) => expect(sentencesOf({ when, values }).join(" ")).toBe(wanted));
