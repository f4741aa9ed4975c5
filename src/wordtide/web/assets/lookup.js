// The Look up page: a selection that lasts from page to page, the timeline's buttons, and filters that apply as they change.
import { all, busy, call, loadParts, onClick, one, onTeach } from "./common.js";

const saved = () => new Set(JSON.parse(sessionStorage.getItem("selection")));

function select(change = () => {}) {
  const words = saved();
  change(words);
  sessionStorage.setItem("selection", JSON.stringify([...words]));
  for (const box of all("[data-pick]")) box.checked = words.has(box.dataset.pick);
  one("#selected").textContent = words.size.toLocaleString();
  one("#selection").hidden = !words.size;
}

onClick("[data-pick]", (box) => select((words) => words[box.checked ? "add" : "delete"](box.dataset.pick)));
onClick("#select-all", () => select((words) => JSON.parse(one("#ranking").dataset.words).forEach((word) => words.add(word))));
onClick("#clear", () => select((words) => words.clear()));
onTeach(() => [...saved()]);
addEventListener("pageshow", () => select());
select();

onClick("[data-cancel-timeline]", (button) => {
  busy(button, call(`/api/timeline/cancel?corpus=${button.dataset.cancelTimeline}`, "POST"));
});
onClick("[data-start-timeline]", (button) => {
  const part = button.closest("[data-timeline]");
  part.replaceChildren(one("template", part.parentNode).content.cloneNode(true));
  part.dataset.load = part.dataset.timeline;
  loadParts(part.parentNode);
});

const filters = one("#filters");
let latest;
filters?.addEventListener("submit", (event) => event.preventDefault());
filters?.addEventListener("input", async () => {
  const address = (latest = `/lookup?${new URLSearchParams(new FormData(filters))}`);
  const page = new DOMParser().parseFromString(await (await call(address)).text(), "text/html");
  if (address !== latest) return;
  one("#ranking").replaceWith(one("#ranking", page));
  history.replaceState(null, "", address);
  select();
});
