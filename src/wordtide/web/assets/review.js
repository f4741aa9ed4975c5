// The Review desk. The page moves on only when the server has stored a decision, so what it shows is saved.
import { all, busy, call, loadParts, onClick, one } from "./common.js";

const desk = one("#desk");
const said = JSON.parse(desk.dataset.said);
const KEYS = { a: "accept", r: "reject", n: "name", u: "undo", j: "next", k: "previous", e: "reading", g: "gloss", p: "pos" };
const drafts = new Map(); // what was typed for words that have no decision yet
const earlier = []; // where the screens of the list before this one began

const card = () => one("#candidate");
const after = () => Number(one(".desk")?.dataset.after ?? 0);
const ranks = () => all(".queue a").map((link) => Number(link.dataset.rank));
const fields = () => Object.fromEntries(new FormData(card()));
const say = (what, word) => (one("#said").textContent = said[what].replace("{}", () => word));

async function show(place) {
  const query = new URLSearchParams(place);
  desk.innerHTML = await (await call(`/review/desk?${query}`)).text();
  history.replaceState(null, "", `/review?${query}`);
  loadParts(desk);
  const draft = drafts.get(card()?.dataset.word);
  for (const name of draft ? ["reading", "gloss", "pos"] : []) card().elements[name].value = draft[name];
  card()?.focus({ preventScroll: true });
}

async function decide(verdict) {
  const { word, rank } = card().dataset;
  await call("/api/review/decisions", "POST", { word, verdict, ...fields() });
  drafts.delete(word);
  say(verdict, word);
  await show({ after: after(), at: rank });
}

async function undo() {
  const undone = await (await call("/api/review/undo", "POST")).json();
  if (!undone) return say("nothing");
  drafts.set(undone.word, undone);
  say("undo", undone.word);
  const rank = undone.rank ?? Number(card()?.dataset.rank ?? 1);
  const isInView = rank > after() && rank < ranks().at(-1);
  await show({ after: isInView ? after() : Math.max(0, rank - 1), at: rank, word: undone.word });
}

async function move(step) {
  const at = ranks()[ranks().indexOf(Number(card().dataset.rank)) + step];
  if (at) return show({ after: after(), at });
  if (step > 0 && one(".desk").dataset.more === "true") {
    earlier.push(after());
    return show({ after: ranks().at(-1) });
  }
  if (step < 0 && after()) return show({ after: earlier.pop() ?? Math.max(0, after() - ranks().length), at: after() });
}

function act(name) {
  if (name === "undo") return undo();
  if (!card()) return;
  if (name === "next" || name === "previous") return move(name === "next" ? 1 : -1);
  if (name in said) return decide(name);
  card().elements[name].focus();
  card().elements[name].select?.();
}

// A key pressed while the server is answering is dropped: it would decide a word that nobody has seen.
function whenIdle(work) {
  if (!desk.hasAttribute("aria-busy")) busy(desk, work());
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) {
    const isComposing = event.isComposing || event.keyCode === 229;
    if (event.key === "Escape" && !isComposing) card()?.focus();
    if (event.key === "Enter" && event.target.name === "pos") card().requestSubmit();
    return;
  }
  const letter = event.key === "Process" ? event.code.slice(3) : event.key; // with an input method on
  const name = KEYS[letter.toLowerCase()];
  if (!name) return;
  event.preventDefault();
  if (!event.repeat || name === "next" || name === "previous") whenIdle(() => act(name));
});
desk.addEventListener("input", () => drafts.set(card().dataset.word, fields()));
desk.addEventListener("submit", (event) => {
  event.preventDefault();
  whenIdle(() => act("accept"));
});
onClick("[data-do][type=button]", (button) => whenIdle(() => act(button.dataset.do)));
onClick(".queue a", (link, event) => {
  event.preventDefault();
  whenIdle(() => show({ after: after(), at: link.dataset.rank }));
});
