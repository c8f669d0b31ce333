import { useQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import clsx from "clsx";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { Button } from "@/components/ui/Button";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Page } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { useDebounced } from "@/components/useDebounced";
import { CodeEditor } from "./CodeEditor";
import { purposeOf } from "./documents";
import { Faults } from "./Faults";
import { DeleteFile, HistoryButtons, SaveProblem, SaveState } from "./FileBar";
import { HeuristicsForm } from "./HeuristicsForm";
import { byPath, fileQuery, type LibraryFile, whileTyping } from "./queries";
import { useOpenFile } from "./useOpenFile";

export function DocumentScreen() {
  const { file } = useParams({ from: "/pipelines/library/$file" });
  return <Loaded query={useQuery(fileQuery(file))}>{(stored) => <DocumentEditor stored={stored} />}</Loaded>;
}

function DocumentEditor({ stored }: { stored: LibraryFile }) {
  const { path } = stored;
  const [file, { text, saved, base }] = useOpenFile(stored);
  const [deleting, setDeleting] = useState(false);
  const [reveal, setReveal] = useState<{ line: number }>();
  const [isYaml, hasForm] = [path.endsWith(".yaml"), path === "heuristics.yaml"];
  const debounced = useDebounced(text);
  const check = useQuery({
    queryKey: ["draft", path, debounced],
    queryFn: async () =>
      (await ask(api.POST("/api/library/check", { ...byPath(path), body: { text: debounced } }))) ?? [],
    enabled: isYaml,
    ...whileTyping,
  });
  // The file was kept as a draft because it broke a pipeline.
  // That pipeline has changed since, and the draft now passes.
  const isDraftValidNow =
    stored.draft &&
    stored.version === base &&
    debounced === saved &&
    !check.isPlaceholderData &&
    check.data?.length === 0;

  const actions = (
    <>
      <HistoryButtons file={file} />
      {stored.origin === "own" && (
        <Button look="quiet" icon={Trash2} onClick={() => setDeleting(true)}>
          Delete
        </Button>
      )}
    </>
  );
  const height = "h-[max(24rem,calc(100vh-16rem))]";
  return (
    <Page
      name={path}
      headline={path}
      lead={`${purposeOf(path)}. An edit holds for new runs; past runs keep their own copy.`}
      above={<SaveState file={file} stored={stored} />}
      actions={actions}
    >
      <SaveProblem file={file} stored={stored} />
      <ErrorNotice error={check.error} />
      {!isYaml && text.trim() === "" && /^PROMPT-/.test(path) && (
        <Notice tone="warn" title="This prompt is empty">
          No model is asked to work by it until you write it, or restore it from History.
        </Notice>
      )}
      <div className={clsx("grid gap-4", hasForm && "md:grid-cols-2")}>
        {hasForm && (
          <section aria-label="Rules" className={clsx("card overflow-y-auto p-4", height)}>
            <p className="mb-3 text-muted">
              A model is sent each rule in your words. The built-in planner follows your conditions, and lists a rule
              that you add or reword among its actions, but it cannot work out amounts from words.
            </p>
            <HeuristicsForm file={file} />
          </section>
        )}
        <CodeEditor
          label={`The text of ${path}`}
          language={isYaml ? "yaml" : "prose"}
          className={clsx("overflow-hidden", height)}
          value={text}
          onChange={(next) => file.edit(next, "text")}
          problems={check.data}
          reveal={reveal}
        />
      </div>
      {check.data && check.data.length > 0 && (
        <div className="sticky bottom-4">
          <Notice tone="warn" title="This is saved as a draft. Runs use the last sound version until it is mended.">
            <Faults problems={check.data} onOpen={({ line }) => setReveal({ line })} />
          </Notice>
        </div>
      )}
      {isDraftValidNow && (
        <Notice
          title="This draft has no fault any more"
          actions={<Button onClick={() => file.save("Put to use")}>Use it for runs</Button>}
        />
      )}
      {deleting && <DeleteFile file={file} name={path} onClose={() => setDeleting(false)} />}
    </Page>
  );
}
