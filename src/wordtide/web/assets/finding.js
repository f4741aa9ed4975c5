// The form that makes a new list of candidates.
import { call, one } from "./common.js";
import { follow } from "./job.js";

one("#finding")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const filled = [...new FormData(event.target)].filter(([, value]) => value);
  await call("/api/review/find", "POST", Object.fromEntries(filled));
  await follow();
});
