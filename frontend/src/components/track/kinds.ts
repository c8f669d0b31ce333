import { Bot, Calculator, GitFork, Hand, ListOrdered, type LucideIcon, Repeat, Users } from "lucide-react";
import type { Schemas } from "@/api/client";
import type { Way } from "./Yard";

export type Kind = Schemas["PipelineStep"]["kind"];

/** How each kind of step is marked and explained and, if it holds others, how their tracks run. */
export const kinds: Record<Kind, { mark: LucideIcon; note: string; way?: Way }> = {
  agent: { mark: Bot, note: "one model, one answer" },
  tool: { mark: Calculator, note: "computed, no model" },
  approval: { mark: Hand, note: "waits for a person" },
  parallel: { mark: GitFork, note: "its branches run at once", way: "branches" },
  team: { mark: Users, note: "a lead hands out tasks", way: "branches" },
  loop: { mark: Repeat, note: "its steps repeat", way: "loop" },
  sequence: { mark: ListOrdered, note: "its steps run in order", way: "series" },
};

export const isKind = (name: string): name is Kind => Object.hasOwn(kinds, name);
