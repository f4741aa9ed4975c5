// The Read page: sends the text, shows the report, and keeps both for this tab's next visit.
import { busy, call, checkSize, download, offer, onClick, one, onTeach, takeDrops } from "./common.js";

const form = one("#passage");
const report = one("#report");
const picker = one("[type=file]", form);
const { text, lang, encoding } = form.elements;
let shown = null; // the passage that the report is of
let files = []; // that the text came from
let latest = 0;
let preparing = null;

function keep() {
  try {
    sessionStorage.setItem("passage", JSON.stringify({ text: text.value, lang: lang.value, shown }));
  } catch {
    sessionStorage.removeItem("passage"); // too long to keep
  }
}

// A refusal takes the old report away, which would pass for the new one.
async function showing(work) {
  const turn = ++latest;
  let [passage, html] = [null, ""];
  try {
    passage = await busy(form, work);
    html = await busy(form, call("/read/report", "POST", passage).then((reply) => reply.text()));
  } finally {
    if (turn === latest) {
      shown = html ? passage : null;
      one("#evidence").close();
      report.innerHTML = html;
      report.hidden = !html;
      keep();
    }
  }
}

// A language that was offered for one text, and the marks left out of it, hold for that text alone.
async function read(as = lang.value, work = null) {
  const passage = () => {
    const isSame = shown?.text === text.value && shown.lang === (as || null);
    return { text: text.value, lang: as || null, left_out: isSame ? shown.left_out : [] };
  };
  await showing(Promise.resolve(work).then(passage));
  if (document.activeElement !== lang) report.focus({ preventScroll: true });
  if (report.getBoundingClientRect().top > innerHeight * 0.7) report.scrollIntoView();
}

export const readAgain = () => showing(shown).then(() => report.focus({ preventScroll: true }));

export function leaveOut(starts) {
  shown = { ...shown, left_out: starts ? [...shown.left_out, ...starts] : [] };
  return readAgain();
}

// The server loads the models for this kind of text before it is asked to read it.
function prepare() {
  const start = [...text.value.slice(0, 2000)].slice(0, 1000).join("");
  const body = JSON.stringify({ text: start.toWellFormed?.() ?? start, lang: lang.value || null });
  preparing ??= fetch("/read/prepare", { method: "POST", headers: { "content-type": "application/json" }, body })
    .catch(() => {})
    .finally(() => (preparing = null));
}

async function takeFiles() {
  const texts = [];
  for (const file of files) {
    const body = new FormData();
    body.append("file", file);
    body.append("encoding", encoding.value);
    texts.push((await (await call("/api/text", "POST", body)).json()).text);
  }
  text.value = texts.join("\n\n");
  offer("encoding");
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  read();
});
text.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && read());
text.addEventListener("input", prepare);
addEventListener("pagehide", keep);
lang.addEventListener("change", () => (text.value.trim() ? read() : prepare()));
encoding.addEventListener("change", () => files.length && read(lang.value, takeFiles()));
picker.addEventListener("change", () => {
  if (!picker.files.length) return;
  [files, encoding.value] = [[...picker.files], ""];
  read(lang.value, (async () => checkSize(picker))().then(takeFiles));
  picker.value = ""; // or choosing the same file again would do nothing
});
takeDrops(picker);
onClick("[data-sample]", (button) => {
  [text.value, lang.value] = [button.dataset.sample, ""];
  read(button.dataset.lang === "ja-classical" ? "ja-classical" : "");
});
onClick("[data-as]", (button) => {
  lang.value = "";
  showing({ text: shown.text, lang: button.dataset.as, left_out: [] });
});
onClick("[data-save]", (button) => busy(button, download(`/api/scan?format=${button.dataset.save}`, shown)));
onTeach(() => JSON.parse(one("[data-words]", report).dataset.words));

const kept = JSON.parse(sessionStorage.getItem("passage"));
if (kept) [text.value, lang.value, shown] = [kept.text, kept.lang ?? "", kept.shown];
if (shown) showing(shown);
