// Lights a phrase together with its partner in the other text.
for (const kind of ["pointerover", "focusin"]) {
  document.addEventListener(kind, (event) => {
    for (const lit of document.querySelectorAll(".kobun .lit")) lit.classList.remove("lit");
    const phrase = event.target.closest?.(".kobun [data-link]");
    if (!phrase) return;
    const partners = phrase.closest(".pair").querySelectorAll(`[data-link="${phrase.dataset.link}"]`);
    for (const partner of partners) partner.classList.add("lit");
  });
}
