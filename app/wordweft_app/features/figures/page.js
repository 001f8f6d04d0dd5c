// Lights the word that is pointed at, with its links and their other ends, in each layer of its pair.
addEventListener("pointerover", ({ target }) => {
  document.querySelectorAll(".lit").forEach((part) => part.classList.remove("lit"));
  const word = target.closest(".word");
  if (!word) return;
  const pointed = word.dataset.whole;
  for (const diagram of word.closest("section").querySelectorAll(".diagram")) {
    const light = (selector) => {
      const parts = [...diagram.querySelectorAll(selector)];
      parts.forEach((part) => part.classList.add("lit"));
      return parts;
    };
    // Layers may cut a word into different morphemes, so the others light the whole word.
    const own = diagram.contains(word);
    for (const part of light(own ? `[data-word=${word.dataset.word}]` : `[data-whole=${pointed}]`))
      for (const link of light(`[data-ends~=${part.dataset.word}]`))
        link.dataset.ends.split(" ").forEach((end) => light(`[data-word=${end}]`));
  }
});
