import { Bot, Box, Calculator, GitFork, Hand, ListOrdered, type LucideIcon, Repeat, Users } from "lucide-react";
import type { Schemas } from "@/api/client";
import type { Layout } from "./InnerTracks";

export type Kind = Schemas["PipelineStep"]["kind"];

type Look = { mark: LucideIcon; note: string; layout?: Layout };

/** The icon and note of each kind of step. A kind that holds other steps also has a layout for them. */
export const kinds: Record<Kind, Look> = {
  agent: { mark: Bot, note: "one model, one answer" },
  tool: { mark: Calculator, note: "computed, no model" },
  approval: { mark: Hand, note: "waits for a person" },
  parallel: { mark: GitFork, note: "its branches run at once", layout: "branches" },
  team: { mark: Users, note: "a lead hands out tasks", layout: "branches" },
  loop: { mark: Repeat, note: "its steps repeat", layout: "loop" },
  sequence: { mark: ListOrdered, note: "its steps run in order", layout: "series" },
};

export const isKind = (name: string): name is Kind => Object.hasOwn(kinds, name);

/** Says how to draw a step that the server sent. A kind with no row above gets a plain icon and layout. */
export const lookOf = (kind: string): Look =>
  isKind(kind) ? kinds[kind] : { mark: Box, note: kind, layout: "series" };
