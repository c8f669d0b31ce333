import { useQuery } from "@tanstack/react-query";
import { createContext, use, useEffect, useMemo, useState } from "react";
import type { Document } from "yaml";
import { api, ask } from "@/api/client";
import { setsQuery } from "@/api/personas";
import { usePickedModel } from "@/components/pickedModel";
import { useDraft } from "@/components/ui/draft";
import { useToast } from "@/components/ui/Toast";
import { useDebounced } from "@/components/useDebounced";
import type { OpenFile } from "./OpenFile";
import type { Known } from "./Outline";
import { whileTyping } from "./queries";
import { flatten, keysIn, type Place, type Step, setKey, stepsIn } from "./steps";
import { edit, read } from "./yamlEdit";

/** Returns a function that changes a file's YAML document. Quick changes to one field are undone together. */
export function useChange(file: OpenFile) {
  const toast = useToast();
  return (change: (document: Document) => void, field?: string) => {
    try {
      file.edit(edit(file.state.text, change), field);
    } catch (error) {
      toast({ text: `Make this change in the YAML: ${(error as Error).message}`, failed: true });
    }
  };
}

function focusStep(id: string) {
  const button = document.querySelector<HTMLElement>(`[data-step="${id}"]`);
  button?.closest("li")?.scrollIntoView({ block: "nearest" });
  button?.focus();
}

/** The set that a pipeline's rules are tried on. It is the starter set again if hers has been deleted or renamed. */
function useTrialSet(pipeline: string) {
  const [set, setSet] = useDraft(`trial set/${pipeline}`, "starter");
  const isGone = useQuery(setsQuery).data?.every(({ name }) => name !== set);
  return [isGone ? "starter" : set, setSet] as const;
}

/** Holds the state of the open pipeline that the canvas and the panels share. */
export function useComposition(name: string, file: OpenFile, text: string) {
  const [selectedId, select] = useState<string>();
  const [adding, addAt] = useState<Place>();
  const [persona, setPersona] = useDraft<string>(`trial persona/${name}`);
  const [set, setSet] = useTrialSet(name);
  const [model, setModel] = usePickedModel("composer");
  const change = useChange(file);
  const toast = useToast();

  // The focus moves in the render that draws the step, so the next key reaches the step however soon it is pressed.
  // Each request is a new object, so that asking for the same step again moves the focus again.
  const [focusRequest, requestFocus] = useState<{ id: string }>();
  useEffect(() => focusRequest && focusStep(focusRequest.id), [focusRequest]);
  const goTo = (id: string) => {
    select(id);
    requestFocus({ id });
  };

  const tree = useMemo(() => {
    const value = read(text);
    const steps = stepsIn(keysIn(value).steps);
    return { readable: value !== undefined, root: keysIn(value), steps, all: flatten(steps) };
  }, [text]);
  const selected = tree.all.find(({ id }) => id === selectedId);

  const debounced = useDebounced(text);
  const draft = { name, text: debounced, step: selected?.name };
  const check = useQuery({
    queryKey: ["draft", draft],
    queryFn: () => ask(api.POST("/api/drafts/check", { body: draft })),
    ...whileTyping,
  });
  const detail = check.data?.detail;
  const known: Known = check.data ?? {};

  /** Makes a change that may reach other steps, and tells the user what it did to them. */
  const rewire = (edit: (document: Document, known: Known) => string[]) =>
    change((document) => {
      const notes = edit(document, known);
      if (notes.length > 0) toast({ text: notes.join(" ") });
    });

  return {
    ...{ name, file, text, draft, check, known, change, rewire, ...tree },
    ...{ selected, select, goTo, adding, addAt, persona, setPersona, set, setSet, model, setModel },
    problems: check.data?.problems ?? [],
    warnings: check.data?.warnings ?? [],
    detail: detail?.step === selected?.name ? detail : undefined,
    setKey: (step: Step, key: string, value: unknown) =>
      change((document) => setKey(document, step, key, value), `${step.id}/${key}`),
  };
}

export type Composition = ReturnType<typeof useComposition>;

export const Composing = createContext<Composition | undefined>(undefined);

export const useComposing = () => use(Composing) as Composition;
