// What every page uses: calls to the server, its messages, downloads, dropped files and the language switch.
export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function complain(text) {
  one("#problem").hidden = !text;
  one("#problem p").textContent = text;
}

// A failure is shown, and then thrown to stop the caller. A body that is not a form goes as JSON.
export async function call(address, method = "GET", body = undefined) {
  const options = { method, body };
  if (body && !(body instanceof FormData)) {
    options.body = JSON.stringify(body, (_, value) => value?.toWellFormed?.() ?? value);
    options.headers = { "content-type": "application/json" };
  }
  const reply = await fetch(address, options).catch(() => refuse(document.body.dataset.offline));
  if (!reply.ok) refuse((await reply.json().catch(() => null))?.detail ?? reply.statusText);
  if (method !== "GET") complain("");
  return reply;
}

class Shown extends Error {}

export function refuse(text) {
  complain(text);
  throw new Shown(text);
}

export async function busy(element, work) {
  element.setAttribute("aria-busy", "true");
  try {
    return await work;
  } finally {
    element.removeAttribute("aria-busy");
  }
}

// Fills each [data-load] with the part of the page at that address. The server has escaped it.
export function loadParts(within = document) {
  for (const part of all("[data-load]", within)) {
    call(part.dataset.load).then(async (reply) => {
      part.innerHTML = await reply.text();
      loadParts(part);
    });
  }
}

export async function download(address, body) {
  const reply = await call(address, "POST", body);
  const link = document.createElement("a");
  link.download = reply.headers.get("content-disposition").split('"')[1];
  link.href = URL.createObjectURL(await reply.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element, event);
  });
}

export function onTeach(words) {
  onClick("[data-teach]", (button) => busy(button, download(`/api/teaching/${button.dataset.teach}`, { words: words() })));
}

// Files dropped anywhere on the page are as if chosen in `input`.
export function takeDrops(input) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  for (const kind of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(kind, (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind !== "drop") return;
      input.files = event.dataTransfer.files;
      input.dispatchEvent(new Event("change"));
    });
  }
}

// The server refuses too, but a browser that is still sending does not show its reply.
export function checkSize(input) {
  const bytes = [...input.files].reduce((sum, file) => sum + file.size + 1000, 0);
  if (bytes > input.dataset.megabytes * 2 ** 20) refuse(input.dataset.tooLarge);
}

addEventListener("unhandledrejection", (event) => event.reason instanceof Shown && event.preventDefault());
onClick("#problem button", () => complain(""));
onClick("#language", (button) => {
  document.cookie = `wordtide-language=${button.lang}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
});
loadParts();
