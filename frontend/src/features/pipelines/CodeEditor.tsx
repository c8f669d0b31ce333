import { autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import clsx from "clsx";
import { useEffect, useLayoutEffect, useRef } from "react";
import type { Problem } from "./queries";
import { spliceBetween } from "./splice";

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "0.75rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", fontVariantLigatures: "none", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--color-ink)", padding: "7px 0" },
  ".cm-gutters": { background: "none", color: "var(--color-muted)", border: "none" },
  ".cm-placeholder": { color: "var(--color-muted)" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--color-accent) 7%, transparent)" },
  ".cm-tooltip": {
    background: "var(--color-surface)",
    color: "var(--color-ink)",
    border: "1px solid var(--color-line-strong)",
    borderRadius: "6px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--color-accent)",
    color: "var(--color-on-accent)",
  },
});

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--color-accent)" },
  { tag: tags.comment, color: "var(--color-muted)", fontStyle: "italic" },
]);

/** Indents the continuation of a wrapped line, so that it does not look like a key of its own. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, i) => {
      const { from, text } = doc.line(i + 1);
      const depth = text.search(/[^ -]|$/) + 2;
      const style = `padding-left: calc(${depth}ch + 6px); text-indent: -${depth}ch`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  ),
);

const languages = {
  yaml: () => [yaml(), syntaxHighlighting(colours), lineNumbers(), lintGutter(), highlightActiveLine(), hangingIndent],
  prose: () => EditorView.theme({ ".cm-line": { padding: "0 12px" } }),
  expression: () => [
    placeholder("An expression"),
    EditorState.transactionFilter.of((change) =>
      change.newDoc.lines > change.startState.doc.lines && !change.annotation(fromOutside) ? [] : change,
    ),
  ],
} satisfies Record<string, () => Extension>;

/** Marks a change that came from the `value` prop, so that it is not reported back through `onChange`. */
const fromOutside = Annotation.define<boolean>();

const labelsOf = (completions: Completion[] = []) => completions.map(({ label }) => label).join("\n");

type Props = {
  label: string;
  language: keyof typeof languages;
  value: string;
  onChange: (text: string) => void;
  completions?: Completion[];
  problems?: Problem[];
  /** A place in the text to put the cursor at, and scroll to. */
  reveal?: { line: number };
  className?: string;
};

/** An editor with completion and marked faults. It has no undo history, because OpenFile keeps one for all editors. */
export function CodeEditor(props: Props) {
  const { label, language, value, problems, reveal, className } = props;
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const latest = useRef(props);
  const isTyping = useRef(false);
  useLayoutEffect(() => {
    latest.current = props;
  });

  useLayoutEffect(() => {
    const complete = (context: CompletionContext) => {
      const word = context.matchBefore(/[\w.]+/);
      if (!word && !context.explicit) return null;
      const options = latest.current.completions ?? [];
      const labels = labelsOf(options);
      // While this holds, CodeMirror filters the list at each key. Otherwise it asks for a new list.
      const validFor = (typed: string) => /^[\w.]+$/.test(typed) && labels === labelsOf(latest.current.completions);
      return { from: word?.from ?? context.pos, options, validFor };
    };
    const editor = new EditorView({
      parent: holder.current as HTMLElement,
      doc: latest.current.value,
      extensions: [
        theme,
        languages[language](),
        // In YAML, a list that opened by itself would take the Enter that ends a line.
        autocompletion({ override: [complete], icons: false, activateOnTyping: language === "expression" }),
        keymap.of(defaultKeymap),
        EditorView.lineWrapping,
        EditorState.lineSeparator.of("\n"),
        EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?|\n/g, language === "expression" ? " " : "\n")),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, selectionSet, transactions, state }) => {
          if (docChanged || selectionSet)
            isTyping.current = transactions.some((change) => change.isUserEvent("input.type"));
          if (docChanged && !transactions.some((change) => change.annotation(fromOutside)))
            latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, language]);

  useLayoutEffect(() => {
    const { at, removed, added } = spliceBetween(view.current?.state.doc.toString() ?? "", value);
    if (removed || added)
      view.current?.dispatch({
        changes: { from: at, to: at + removed.length, insert: added },
        annotations: fromOutside.of(true),
      });
  }, [value]);

  // The completions come from the server, and may arrive after the user has typed the start of one.
  // An empty input event makes CodeMirror ask for them again, as it does after a key.
  const labels = labelsOf(props.completions);
  useEffect(() => {
    if (labels && isTyping.current && view.current?.hasFocus) view.current.dispatch({ userEvent: "input.type" });
  }, [labels]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !problems) return;
    const marks = problems.map(({ line, column, message }) => {
      const { from, to } = lineIn(editor, line);
      return { from: Math.min(from + column - 1, to), to, message, severity: "error" as const };
    });
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [problems]);

  useEffect(() => {
    if (!view.current || !reveal) return;
    const anchor = lineIn(view.current, reveal.line).to;
    view.current.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 80 }),
    });
  }, [reveal]);

  return (
    <div
      ref={holder}
      className={clsx(
        "rounded-lg border border-line-strong/70 bg-surface -outline-offset-1 outline-accent focus-within:outline-2",
        className,
      )}
    />
  );
}

const lineIn = ({ state }: EditorView, line: number) => state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
