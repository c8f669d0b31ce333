import { type ReactNode, useEffect, useRef, useState } from "react";
import { Ask } from "./Ask";
import { kept } from "./kept";
import { LeaveLab } from "./LeaveLab";
import { PageView } from "./PageView";
import { keepSecret, type Page, send } from "./server";
import { useSession } from "./useSession";

export function Session() {
  const { page, state, refusal, request } = useSession();
  const [asking, setAsking] = useState<"withdraw" | "leave">();
  const status = (
    <>
      <p role="status" className="trouble">
        {state === "offline" && "The connection is lost. Please keep this page open; it goes on by itself."}
      </p>
      <p role="alert" className="trouble">
        {refusal}
      </p>
    </>
  );
  if (!page) return <main className="participant">{status}</main>;

  const act = (path: string, body: object = {}) => state === "idle" && request(path, body);
  const consent = () => {
    if (!page.lab) keepSecret();
    // A browser allows this only on a click. The window is full already.
    else if (innerHeight < screen.height) document.documentElement.requestFullscreen?.().catch(() => {});
    act("session/consent", { terms: page.terms });
  };
  const nextParticipant = () => send("lab/next", {}, () => {}).then(() => request("session"));
  const actions: Partial<Record<Page["kind"], ReactNode>> = {
    consent: (
      <>
        <Press onPress={consent}>I agree, and want to take part</Press>
        <Press quiet onPress={() => act("session/refuse")}>
          I do not agree
        </Press>
      </>
    ),
    end: page.lab && <Press onPress={nextParticipant}>Next participant</Press>,
  };

  return (
    <main className="participant">
      <title>{page.title}</title>
      <Turned key={`${page.kind} ${page.number} ${page.heading}`} page={page}>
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
      </Turned>
      <footer>
        {page.joined && (
          <button type="button" onClick={() => setAsking("withdraw")}>
            Withdraw
          </button>
        )}
        {page.lab && (
          <button type="button" onClick={() => setAsking("leave")}>
            Researcher
          </button>
        )}
      </footer>
      {asking === "withdraw" && (
        <Ask
          title="Withdraw from the study?"
          verb="Withdraw and erase"
          onClose={() => setAsking(undefined)}
          onSubmit={() => {
            setAsking(undefined);
            void request("session/withdraw", {});
          }}
        >
          <p>All that you have given is erased. This cannot be undone, and you cannot begin again.</p>
        </Ask>
      )}
      {asking === "leave" && <LeaveLab onClose={() => setAsking(undefined)} />}
    </main>
  );
}

/** The second click of a double click would land on the next page. */
function Press({ quiet, onPress, children }: { quiet?: boolean; onPress: () => void; children: ReactNode }) {
  return (
    <button type="button" className={quiet ? "plain" : "primary"} onClick={(event) => event.detail < 2 && onPress()}>
      {children}
    </button>
  );
}

const draft = kept("sessionStorage", `draft:${location.search}`);

type TurnedProps = { page: Page; children: (values: string[], set: (values: string[]) => void) => ReactNode };

/** A page that has just been turned to. What is typed on it outlasts a reload, except on a lab's shared screen. */
function Turned({ page, children }: TurnedProps) {
  const top = useRef<HTMLDivElement>(null);
  const [values, setValues] = useState<string[]>(() => {
    const saved = JSON.parse(draft.read() ?? "{}");
    if (saved.number === page.number && saved.values.length === page.fields?.length) return saved.values;
    draft.clear();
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
