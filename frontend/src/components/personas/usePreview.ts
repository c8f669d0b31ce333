import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { fileBody } from "@/api/upload";
import { useDraft } from "@/components/ui/draft";
import { fileFrom, type KeptFile, keptFile } from "./keptFile";

const largestFile = 200 << 20;

export type Column = Schemas["PersonaColumn"];

/** What the user wants some columns to become, by their headers. */
type Uses = Map<string, string>;

type Source = { name: string; body: Awaited<ReturnType<typeof fileBody>> };

/** `guess` is the column that was offered for the text, if any. */
async function read(source: Source, uses: Uses, guess?: string) {
  const query = { file: source.name, column: [...uses].map(([header, use]) => `${header}=${use}`) };
  const found = await ask(api.POST("/api/personas/preview", { params: { query }, ...source.body }));
  return { source, uses, query, found, guess: guess && uses.get(guess) === "text" ? guess : undefined };
}

export type Previewed = Awaited<ReturnType<typeof read>>;

/** Reads a new file. The choices made so far hold for the columns that it has too, as when it was only mended. */
async function readNew(file: File, earlier: Uses): Promise<Previewed> {
  if (file.size > largestFile) throw new Error(`${file.name} is over the limit of 200 MB; split it.`);
  // The file is read once, so the import sends exactly what was previewed even if the file changes meanwhile.
  const plain = await read({ name: file.name, body: await fileBody(file) }, new Map());
  const uses = new Map([...earlier].filter(([header]) => plain.found.columns.some((c) => c.header === header)));
  const guess = [...uses.values()].includes("text") ? undefined : plain.found.likely_text;
  if (guess) uses.set(guess, "text");
  return uses.size === 0 ? plain : read(plain.source, uses, guess);
}

/** Several columns may make the text, but only one can be the id, the tags or a given fact. */
function withUse({ uses, found }: Previewed, headers: string[], use: string): Uses {
  const isShared = ["text", "label", "nothing"].includes(use);
  const kept = [...uses].filter(([, other]) => isShared || other !== use);
  const texts = found.columns.filter((column) => column.use === "text").map(({ header }) => header);
  return new Map([...texts.map((h) => [h, "text"] as const), ...kept, ...headers.map((h) => [h, use] as const)]);
}

/** Previews a personas file, and again whenever the user changes what a column becomes. Both are kept in `draft`. */
export function usePreview(draft: string) {
  const [kept, keep] = useDraft<KeptFile>(`${draft}/file`);
  const [keptUses, keepUses] = useDraft<[string, string][]>(`${draft}/uses`, []);
  const [file, setFile] = useState(() => fileFrom(kept));
  const [shown, setShown] = useState<Previewed>();
  const reading = useMutation({ mutationFn: (work: () => Promise<Previewed>) => work() });
  const show = (previewed: Previewed) => {
    setShown(previewed);
    keepUses([...previewed.uses]);
  };
  const open = (chosen: File) =>
    reading.mutate(() => readNew(chosen, new Map(keptUses)), {
      onSuccess: (previewed) => {
        keep(keptFile(chosen.name, previewed.source.body.bodySerializer()));
        show(previewed);
      },
    });
  // The draft's file is previewed once, when the dialog opens.
  useEffect(() => file && open(file), []);
  return {
    file,
    /** The name of the file that was chosen last, even if its content was not kept. */
    name: kept?.name,
    shown,
    isPending: reading.isPending,
    error: reading.error,
    choose: (chosen: File) => {
      setFile(chosen);
      setShown(undefined);
      keep({ name: chosen.name });
      open(chosen);
    },
    change: (headers: string[], use: string) => {
      if (!shown) return;
      const uses = withUse(shown, headers, use);
      const columns = shown.found.columns.map((column) =>
        headers.includes(column.header) ? { ...column, use } : column,
      );
      show({ ...shown, uses, found: { ...shown.found, columns } });
      reading.mutate(() => read(shown.source, uses, shown.guess), { onSuccess: setShown });
    },
  };
}
