import { type ReactNode, useEffect, useRef, useState } from "react";
import { LeaveLab } from "./LeaveLab";
import { PageView } from "./PageView";
import { PromptDialog } from "./PromptDialog";
import { StillThere } from "./StillThere";
import { keepSecret, type Page, send } from "./server";
import { storedValue } from "./storedValue";
import { useSession } from "./useSession";

export function Session() {
  const { page, state, refusal, request } = useSession();
  const [asking, setAsking] = useState<"withdraw" | "leave" | "afresh">();
  const status = (
    <>
      <p role="status" className="trouble">
        {state === "offline" &&
          !page?.closed &&
          "The connection is lost. Please keep this page open; it tries again by itself. If that takes more than a few minutes, the study may have closed: please tell the researchers."}
      </p>
      <p role="alert" className="trouble">
        {refusal}
      </p>
    </>
  );
  if (!page) return <main className="participant">{status}</main>;

  const act = (path: string, body: object = {}) => {
    if (!page.lab) keepSecret();
    if (state === "idle") void request(path, body);
  };
  const consent = () => {
    // A browser allows full screen only during a click. The desktop window is in full screen already.
    if (page.lab && innerHeight < screen.height) document.documentElement.requestFullscreen?.().catch(() => {});
    act("session/consent", { terms: page.terms });
  };
  const changeParticipant = (path: string) => {
    setAsking(undefined);
    const showPage = () => request("session");
    void send(path, {}, () => {}).then(showPage, showPage);
  };
  const nextParticipant = () => changeParticipant("lab/next");
  const actions: Partial<Record<Page["kind"], ReactNode>> = {
    consent: (
      <>
        <SingleClickButton onPress={consent}>I agree, and want to take part</SingleClickButton>
        <SingleClickButton quiet onPress={() => act("session/refuse")}>
          I do not agree
        </SingleClickButton>
      </>
    ),
    end: page.lab && <SingleClickButton onPress={nextParticipant}>Next participant</SingleClickButton>,
  };

  return (
    <main className="participant">
      <title>{page.title}</title>
      <PageAnswers key={`${page.kind} ${page.number} ${page.heading}`} page={page}>
        {(values, setValues) => (
          <PageView
            page={page}
            values={values}
            onChange={setValues}
            busy={state !== "idle"}
            onSubmit={() => act("session/answer", { number: page.number, values })}
            status={status}
            actions={actions[page.kind]}
          />
        )}
      </PageAnswers>
      <footer>
        {page.joined && (
          <button type="button" onClick={() => setAsking("withdraw")}>
            Withdraw
          </button>
        )}
        {page.lab && page.joined && page.kind !== "end" && (
          <button type="button" onClick={() => setAsking("afresh")}>
            I am a new participant
          </button>
        )}
        {page.lab && (
          <button type="button" onClick={() => setAsking("leave")}>
            Researcher
          </button>
        )}
      </footer>
      {asking === "withdraw" && (
        <PromptDialog
          title="Withdraw from the study?"
          verb="Withdraw and erase"
          onClose={() => setAsking(undefined)}
          onSubmit={() => {
            setAsking(undefined);
            void request("session/withdraw", {});
          }}
        >
          <p>All that you have given is erased. This cannot be undone, and you cannot begin again.</p>
        </PromptDialog>
      )}
      {asking === "afresh" && (
        <PromptDialog
          title="Start as a new participant?"
          verb="Start afresh"
          onClose={() => setAsking(undefined)}
          onSubmit={() => changeParticipant("lab/abandon")}
        >
          <p>The session on this screen ends unfinished, and nobody can return to it.</p>
        </PromptDialog>
      )}
      {page.lab && page.joined && page.kind !== "waiting" && (
        <StillThere onGone={() => changeParticipant("lab/abandon")} />
      )}
      {asking === "leave" && <LeaveLab onClose={() => setAsking(undefined)} />}
    </main>
  );
}

/** A button that ignores the second click of a double click, which would otherwise land on the next page. */
function SingleClickButton({
  quiet,
  onPress,
  children,
}: {
  quiet?: boolean;
  onPress: () => void;
  children: ReactNode;
}) {
  return (
    <button type="button" className={quiet ? "plain" : "primary"} onClick={(event) => event.detail < 2 && onPress()}>
      {children}
    </button>
  );
}

const draft = storedValue("sessionStorage", `draft:${location.search}`);

type PageAnswersProps = { page: Page; children: (values: string[], set: (values: string[]) => void) => ReactNode };

/**
 * Holds the answers of the current page. They survive a reload, except in a lab session, where people share the screen.
 */
function PageAnswers({ page, children }: PageAnswersProps) {
  const top = useRef<HTMLDivElement>(null);
  const [values, setValues] = useState<string[]>(() => {
    const saved = JSON.parse(draft.read() ?? "{}");
    if (saved.number === page.number && saved.values.length === page.fields?.length) return saved.values;
    if (!page.closed) draft.clear();
    return page.fields?.map(() => "") ?? [];
  });
  useEffect(() => {
    top.current?.querySelector("h1")?.focus();
    scrollTo(0, 0);
  }, []);
  const change = (next: string[]) => {
    setValues(next);
    if (!page.lab) draft.write(JSON.stringify({ number: page.number, values: next }));
  };
  return <div ref={top}>{children(values, change)}</div>;
}
