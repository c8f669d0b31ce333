import { useEffect, useState } from "react";
import { Refusal, type Schemas } from "@/api/client";
import { type Run, useFork } from "@/api/runs";
import { discardDraft, useDraft } from "@/components/ui/draft";
import { addition, type Edits, missingRow, removal } from "./edits";
import { factLists, isListKey, type ListKey, type Row } from "./factLists";
import type { Profile } from "./facts";
import { goTo } from "./goTo";
import type { PlanData } from "./page";

export type Amount = Schemas["EvidenceAmount"];
export type SavingsKey = "cash_savings" | "retirement_savings" | "other_investments";
export type PendingCorrections = ReturnType<typeof useCorrections>;

export const correctionsId = "corrections";

/**
 * Says why a run cannot be corrected, if it cannot.
 * A correction forks the run and edits the step that made the profile.
 */
export function whyNotCorrectable(run: Run, page: PlanData) {
  if (run.imported) return "This run was imported, so these cannot be corrected. Run its persona here to change them.";
  if (page.profile_step) return undefined;
  return "This pipeline makes no profile, so the built-in reader read these, for the audit and the charts. They cannot be corrected.";
}

/** Focuses a fact's control and selects its value, so that typing replaces it. */
function focusOn(target: string) {
  const [control] = document.getElementsByName(target);
  if (!control) return goTo(correctionsId);
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
  if (control instanceof HTMLInputElement) control.select();
}

/** Holds the user's changes to a run's profile until they are submitted as a fork. */
export function useCorrections(run: Run, page: PlanData, onCorrected: (fork: Run) => unknown) {
  const draft = `corrections/${run.id}`;
  const [edits, setEdits] = useDraft<Edits>(`${draft}/edits`, {});
  const [placed, setPlaced] = useDraft<Amount[]>(`${draft}/placed`, []);
  // Each request is a new object, so that a second click on the same fact moves the focus again.
  const [focusRequest, requestFocus] = useState<{ target: string }>();
  useEffect(() => focusRequest && focusOn(focusRequest.target), [focusRequest]);

  const fork = useFork(run.id, async (made) => {
    await onCorrected(made);
    discardDraft(draft);
  });
  const step = page.profile_step ?? "";
  const send = (sent: Edits) => fork.mutate({ edits: { [step]: sent } });
  const errorInStep = fork.error instanceof Refusal ? fork.error.inStep(step) : undefined;
  const profile: Profile = { ...page.profile, ...edits };
  const change = (more: Edits) => setEdits({ ...edits, ...more });

  function add(key: ListKey, row: Row = factLists[key].blank) {
    const { edits, target } = addition(profile, key, row);
    change(edits);
    requestFocus({ target });
  }

  return {
    profile,
    edits,
    placed,
    isSending: fork.isPending,
    /** Why the fork was refused, without the name of the step, which means nothing to the household. */
    refusal: errorInStep ?? fork.error?.message,
    add,
    isChanged: Object.keys(edits).length > 0,
    edit: (key: keyof Profile, value: unknown) => change({ [key]: value }),
    remove: (key: ListKey, index: number) => change(removal(profile, key, index)),
    submit: () => send(edits),
    confirm: () => send({ confirmed: true }),

    /** Focuses the control at a JSON Pointer. A pointer that ends in "-" first adds an item to its list. */
    goToFact(target: string) {
      const [, key = "", index] = target.split("/");
      if (isListKey(key) && index === "-") add(key, missingRow(profile, key));
      else requestFocus({ target });
    },

    /** Turns an unused amount into a fact: it becomes a new item of a list, or is added to one kind of savings. */
    place(amount: Amount, key: ListKey | SavingsKey) {
      setPlaced([...placed, amount]);
      if (isListKey(key)) {
        const list = factLists[key];
        return add(key, { ...list.blank, [list.amount]: amount.value, quote: amount.quote });
      }
      change({ [key]: (profile[key] ?? 0) + amount.value });
      requestFocus({ target: `/${key}` });
    },

    discard() {
      discardDraft(draft);
      fork.reset();
    },
  };
}
