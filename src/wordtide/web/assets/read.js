// The Read page: sends the text, shows the report, and keeps the text for this tab's next visit.
import { busy, call, checkSize, download, onClick, one, onTeach, takeDrops } from "./common.js";

const form = one("#passage");
const report = one("#report");
const picker = one("[type=file]", form);
const { text, lang } = form.elements;
let shown; // the passage that the report is of
let latest = 0;

async function read({ focus = true } = {}) {
  const passage = { text: text.value, lang: lang.value || null };
  const turn = ++latest;
  const html = await (await busy(form, call("/read/report", "POST", passage))).text();
  if (turn !== latest) return;
  shown = passage;
  one("#evidence").close();
  report.innerHTML = html;
  report.hidden = false;
  if (focus) report.focus({ preventScroll: true });
  if (focus && report.getBoundingClientRect().top > innerHeight * 0.7) report.scrollIntoView();
  sessionStorage.setItem("passage", JSON.stringify(passage));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  read();
});
text.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && read());
lang.addEventListener("change", () => text.value.trim() && read({ focus: false }));
picker.addEventListener("change", async () => {
  try {
    checkSize(picker);
    const texts = [];
    for (const file of [...picker.files]) {
      const body = new FormData();
      body.append("file", file);
      texts.push((await (await busy(form, call("/api/text", "POST", body))).json()).text);
    }
    if (texts.length) text.value = texts.join("\n\n");
    if (texts.length) await read();
  } finally {
    picker.value = ""; // or choosing the same file again would do nothing
  }
});
takeDrops(picker);
onClick("[data-sample]", (button) => {
  text.value = button.dataset.sample;
  lang.value = button.dataset.lang === "ja-classical" ? "ja-classical" : "";
  read();
});
onClick("[data-as]", (button) => {
  lang.value = button.dataset.as;
  read();
});
onClick("[data-save]", (button) => busy(button, download(`/api/scan?format=${button.dataset.save}`, shown)));
onTeach(() => JSON.parse(one("[data-words]", report).dataset.words));

const kept = JSON.parse(sessionStorage.getItem("passage"));
if (kept) {
  [text.value, lang.value] = [kept.text, kept.lang ?? ""];
  read({ focus: false });
}
