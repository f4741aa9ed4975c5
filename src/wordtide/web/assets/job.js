// Follows the server's one job in the #job panel, and loads the page again when it has made something for it.
import { busy, call, one } from "./common.js";

const panel = one("#job");
const button = one("button", panel);

async function refresh() {
  one("#job-state").innerHTML = await (await call("/job")).text();
  const job = one("[data-state]", panel)?.dataset ?? {};
  panel.hidden = !job.state;
  button.hidden = job.state !== "running";
  one("#job-state").setAttribute("aria-live", job.state === "running" ? "off" : "polite");
  return job;
}

export async function follow({ isNew = true } = {}) {
  let job = await refresh();
  if (isNew) panel.scrollIntoView({ block: "nearest" });
  for (; job.state === "running"; job = await refresh()) {
    isNew = true;
    await new Promise((resume) => setTimeout(resume, 300));
  }
  if (isNew && job.state === "done" && job.kind === panel.dataset.kind) location.assign("?done=1");
}

button.addEventListener("click", () => busy(button, call("/api/job/cancel", "POST")));
if (!panel.hidden) follow({ isNew: false });
