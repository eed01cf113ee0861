// Take a visitor's file: dropped anywhere on the page, chosen, or the sample.

const UNREADABLE = "The browser could not open this. Choose a CSV file.";
const NO_SAMPLE = "The sample could not be loaded. Check your connection.";

// `onChosen(name)` comes at once. Unless the file is too large or another is chosen first,
// `onRead({ name, blob }, choices)` or `onFailed(words)` follows.
export function offerFile(root, { onChosen, onRead, onFailed }) {
  const find = (selector) => root.querySelector(selector);
  const [input, sample, tooLarge] = ["[type=file]", ".sample", ".too-large"].map(find);
  let latest;

  async function take({ name, size = 0, read, failure, choices }) {
    latest = read;
    onChosen(name);
    root.classList.toggle("has-sample", Boolean(choices));
    tooLarge.hidden = size <= Number(root.dataset.mostBytes);
    if (!tooLarge.hidden) return;
    const bytes = await read().catch(() => null);
    if (latest !== read) return;
    // A copy, since Python may need it again after the file on disk has changed.
    if (bytes) onRead({ name, blob: new Blob([bytes]) }, choices ?? {});
    else onFailed(failure);
  }

  const takeFile = (file) =>
    take({ name: file.name, size: file.size, read: () => file.arrayBuffer(), failure: UNREADABLE });

  find(".choose").onclick = () => input.click();
  input.onchange = () => {
    if (input.files.length) takeFile(input.files[0]);
    input.value = ""; // so that the same file can be chosen again, once it is mended
  };

  sample.onclick = () => {
    const { address, positive } = sample.dataset;
    const read = async () => {
      const response = await fetch(address);
      return response.ok ? response.arrayBuffer() : null;
    };
    take({ name: address, read, failure: NO_SAMPLE, choices: { positive } });
  };

  const onDrag = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("is-under-file", event.type === "dragover");
    const [file] = event.dataTransfer.files;
    if (event.type !== "drop" || !file) return;
    takeFile(file);
    find(".drop").scrollIntoView({ block: "nearest" });
  };
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag);
}
