import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { fileBody } from "@/api/upload";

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

/** Previews a personas file, and again whenever the user changes what a column becomes. */
export function usePreview() {
  const [file, setFile] = useState<File>();
  const [shown, setShown] = useState<Previewed>();
  const reading = useMutation({ mutationFn: (work: () => Promise<Previewed>) => work() });
  const show = (work: () => Promise<Previewed>) => reading.mutate(work, { onSuccess: setShown });
  return {
    file,
    shown,
    isPending: reading.isPending,
    error: reading.error,
    choose: (chosen: File) => {
      setFile(chosen);
      setShown(undefined);
      show(() => readNew(chosen, shown?.uses ?? new Map()));
    },
    change: (headers: string[], use: string) => {
      if (!shown) return;
      const uses = withUse(shown, headers, use);
      const columns = shown.found.columns.map((column) =>
        headers.includes(column.header) ? { ...column, use } : column,
      );
      setShown({ ...shown, uses, found: { ...shown.found, columns } });
      show(() => read(shown.source, uses, shown.guess));
    },
  };
}
