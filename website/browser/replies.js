// Look up what Python replied to the same request when the site was built. Nothing is judged here.
// website/replies.py says what a reply holds, and packing.py how they are sent.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { checksum } from "./package/checksum.js";

function filled(template, row) {
  const columns = row.split("|");
  return template
    .split("\0")
    .map((piece, place) => (place % 2 ? columns[piece] : piece))
    .join("");
}

export class StoredReplies {
  #table;
  #byRequest;

  constructor(table = { kinds: [] }) {
    this.#table = table;
  }

  #find(...request) {
    this.#byRequest ??= new Map(
      this.#table.kinds.flatMap(([asked, reply, rows]) =>
        rows.split(";").map((row) => [filled(asked, row), [reply, row]]),
      ),
    );
    const found = this.#byRequest.get(JSON.stringify(request));
    return found && JSON.parse(filled(...found));
  }

  #replyTo({ action, message, code, frames }, view, progress) {
    const frame = frames[this.#table.explorer]?.frame ?? [];
    if (action === "run") return this.#find(action, code, ...frame);
    const { values } = message;
    if (view.page.is_prediction) {
      const earlier = progress.split(this.#table.counted).length - 1;
      return this.#find(message.action, earlier, ...values);
    }
    const particulars = {
      hint: [checksum(view.help)],
      solution: [checksum(view.help)],
      steps: [],
      step: [view.step_asked, ...values],
    };
    const asked = [message.action, ...(particulars[message.action] ?? values)];
    return this.#find(...asked) ?? this.#find(...asked, ...frame);
  }

  // With the whole `view` as it now stands, and the `lines` that progress gains. Or nothing.
  answer(request, view, progress) {
    const reply = view?.page && this.#replyTo(request, view, progress);
    if (!reply || (reply.unless && progress.includes(reply.unless))) return undefined;
    const next = { ...view, ...reply.view };
    if (reply.opens_steps && !view.step_asked) Object.assign(next, this.#find("steps").view);
    if (reply.last_step) {
      next.steps = view.steps.slice(0, view.steps.lastIndexOf("<p")) + reply.last_step;
      if (next.step_asked !== view.step_asked)
        next.step_answers = [...view.step_answers, ...request.message.values];
    }
    const lines = (reply.records ?? []).map((record) => lineOf(record, progress));
    return { ...reply, view: next, lines: lines.filter(Boolean) };
  }
}

// As in Python's journal, a record that is there already is not written again.
function lineOf([line, identity], progress) {
  const key = `"key": "${bytesToHex(sha256(utf8ToBytes(identity))).slice(0, 16)}"`;
  const time = `"time": "${new Date().toISOString().slice(0, 19)}Z"`;
  if (progress.includes(key)) return "";
  return `${line.replace('"time": ""', time).replace('"key": ""', key)}\n`;
}
