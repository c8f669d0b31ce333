import clsx from "clsx";
import { Check, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Schemas } from "@/api/client";
import type { Run } from "@/api/runs";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";
import { correctedByYou } from "./facts";
import { goTo } from "./goTo";
import { indexed, type PlanData } from "./page";
import { UnusedAmount } from "./UnusedAmount";
import { correctionsId, type PendingCorrections, whyNotCorrectable } from "./useCorrections";

type Props = { run: Run; page: PlanData; corrections: PendingCorrections };
type Topic = Schemas["UnderstoodTopic"];
type GoToFact = ((target: string) => void) | undefined;

// The most items that a folded row shows, so that a large household's facts do not push the plan off the screen.
const limit = { facts: 5, questions: 2, amounts: 8 };

/**
 * Shows what the plan is based on: the facts with their quotes, the facts that were set aside, and the unused amounts.
 */
export function Understood({ run, page, corrections }: Props) {
  const { topics, questions, unused } = page.understood;
  const [whole, setWhole] = useState(false);
  const refusal = whyNotCorrectable(run, page);
  const goToFact = refusal ? undefined : corrections.goToFact;
  const left = unused.filter((amount) => !corrections.placed.includes(amount));
  const fold = { whole, onUnfold: () => setWhole(true) };
  return (
    <section aria-label="What was understood" className="card break-inside-avoid space-y-2 px-5 py-3">
      <header className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h2 className="text-base font-semibold">What was understood</h2>
        <Badge tone={page.profile.confirmed ? "accent" : "neutral"} icon={page.profile.confirmed ? Check : undefined}>
          {page.profile.confirmed ? "Confirmed" : "Not confirmed"}
        </Badge>
        <button
          type="button"
          aria-expanded={whole}
          className="link mr-auto print:hidden"
          onClick={() => setWhole(!whole)}
        >
          {whole ? "Fold" : "Show in full"}
        </button>
        {!refusal && <Actions page={page} corrections={corrections} />}
      </header>
      {!corrections.isChanged && corrections.refusal && <Notice tone="danger">{corrections.refusal}</Notice>}
      <dl className={clsx("grid grid-cols-[5rem_1fr] gap-x-3", whole ? "gap-y-2" : "gap-y-0.5 max-sm:gap-y-2")}>
        {topics.map((topic) => (
          <Row key={topic.name} name={topic.name}>
            <Facts topic={topic} goToFact={goToFact} {...fold} />
          </Row>
        ))}
        {questions.length > 0 && (
          <Row name="Set aside">
            <FoldedList items={indexed(questions)} limit={limit.questions} {...fold} className="flex-col items-start">
              {({ index, text, why, target }) => (
                <li key={index}>
                  <FactLink target={target} goToFact={goToFact} className="text-warn">
                    {text}
                  </FactLink>{" "}
                  <span className="text-xs text-muted">{why}</span>
                </li>
              )}
            </FoldedList>
          </Row>
        )}
        {left.length > 0 && (
          <Row name="Not used">
            <FoldedList items={left} limit={limit.amounts} {...fold}>
              {(amount) => (
                <li key={unused.indexOf(amount)}>
                  <UnusedAmount amount={amount} corrections={refusal ? undefined : corrections} />{" "}
                  {whole && <Quote>{amount.quote}</Quote>}
                </li>
              )}
            </FoldedList>
            {!whole && <Quotes of={left} />}
          </Row>
        )}
      </dl>
      {refusal && <p className="text-xs text-muted">{refusal}</p>}
    </section>
  );
}

function Actions({ page, corrections }: Omit<Props, "run">) {
  return (
    <div className="-mr-2 flex gap-1">
      <Button look="quiet" icon={Pencil} onClick={() => goTo(correctionsId)}>
        {corrections.isChanged ? "Go to your changes" : "Correct"}
      </Button>
      {!page.profile.confirmed && !corrections.isChanged && (
        <Button icon={Check} busy={corrections.isSending} onClick={corrections.confirm}>
          These are right
        </Button>
      )}
    </div>
  );
}

function Row({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="flex items-baseline gap-x-4">{children}</dd>
    </>
  );
}

type Fold = { whole: boolean; onUnfold: () => void };

/** Shows a topic's facts. When folded, they share one line, and their quotes fill the rest of it. */
function Facts({ topic, goToFact, ...fold }: Fold & { topic: Topic; goToFact: GoToFact }) {
  return (
    <>
      <FoldedList items={indexed(topic.facts)} limit={limit.facts} {...fold}>
        {({ index, text, quote, target, unknown, corrected }) => (
          <li key={index} title={quote && `“${quote}”`}>
            <FactLink target={target} goToFact={goToFact} className={unknown ? "text-muted italic" : "font-medium"}>
              {text}
            </FactLink>{" "}
            {corrected && <CorrectedMark />} {fold.whole && quote && <Quote>{quote}</Quote>}
          </li>
        )}
      </FoldedList>
      {!fold.whole && <Quotes of={topic.facts.filter(({ corrected }) => !corrected)} />}
    </>
  );
}

/** Shows as many quotes as fit in the rest of the line. */
function Quotes({ of }: { of: { quote: string }[] }) {
  const quotes = new Set(of.map(({ quote }) => quote).filter(Boolean));
  return (
    <div className="@container grow basis-0">
      <p className="space-x-2 truncate text-muted @max-[6rem]:hidden">
        {Array.from(quotes, (quote) => (
          <Quote key={quote}>{quote}</Quote>
        ))}
      </p>
    </div>
  );
}

const CorrectedMark = () => (
  <span role="img" aria-label={correctedByYou} title={correctedByYou} className="inline-block text-accent">
    <Pencil className="size-3!" />
  </span>
);

const Quote = ({ children }: { children: string }) => <q className="text-xs text-muted">{children}</q>;

type FoldedListProps<Item> = Fold & {
  items: Item[];
  limit: number;
  className?: string;
  children: (item: Item) => ReactNode;
};

/** Shows the first items of a list in a row or, when unfolded, all of them in a column. */
function FoldedList<Item>({ items, limit, whole, onUnfold, className, children }: FoldedListProps<Item>) {
  const shown = whole || items.length <= limit + 1 ? items : items.slice(0, limit);
  return (
    <ul className={clsx("flex gap-x-4", whole ? "flex-col" : "flex-wrap", className)}>
      {shown.map(children)}
      {shown.length < items.length && (
        <li>
          <button type="button" className="link" onClick={onUnfold}>
            {items.length - shown.length} more
          </button>
        </li>
      )}
    </ul>
  );
}

type FactLinkProps = { target: string; goToFact: GoToFact; className: string; children: string };

/** Shows a fact or a question. If the run can be corrected, it links to the fact's control. */
function FactLink({ target, goToFact, className, children }: FactLinkProps) {
  if (!goToFact) return <span className={className}>{children}</span>;
  return (
    <button type="button" className={clsx("editable", className)} onClick={() => goToFact(target)}>
      {children}
    </button>
  );
}
