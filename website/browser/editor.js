// CodeMirror, set up for a few lines of Python.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Pygments' classes, so that one style sheet colours built code and edited code.
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);
const fromPage = Annotation.define();

export function createEditor(parent, { code, label, onChange, onRun }) {
  // Tab passes through until the learner has clicked or typed here, and again after Escape.
  let isWriting = false;
  const setWriting = (value) => {
    isWriting = value;
  };
  const run = () => {
    onRun();
    return true;
  };
  const keys = [
    { key: "Shift-Enter", run },
    { key: "Mod-Enter", run },
    {
      key: "Tab",
      run: (view) => isWriting && indentMore(view),
      shift: (view) => isWriting && indentLess(view),
    },
  ];
  parent.replaceChildren();
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(COLOURS),
      history(),
      code ? [] : placeholder("Type Python here"),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": "editor-keys" }),
      EditorView.domEventObservers({
        mousedown: () => setWriting(true),
        blur: () => setWriting(false),
        keydown: ({ key, shiftKey, ctrlKey, metaKey }) => {
          if (key === "Escape" || (key === "Enter" && (shiftKey || ctrlKey || metaKey)))
            setWriting(false);
        },
      }),
      keymap.of([...keys, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((change) => change.annotation(fromPage))) return;
        setWriting(true);
        onChange(state.doc.toString());
      }),
    ],
  });
  function show(insert) {
    if (insert === view.state.doc.toString()) return;
    const changes = { from: 0, to: view.state.doc.length, insert };
    view.dispatch({ changes, annotations: fromPage.of(true) });
  }
  return { show };
}
