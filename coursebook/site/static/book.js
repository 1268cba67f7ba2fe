// The language switch keeps the reader's place: both editions give a section the same id.
for (const link of document.querySelectorAll(".language-switch")) {
  const page = link.getAttribute("href");
  link.addEventListener("click", () => {
    const passed = [...document.querySelectorAll("article section section[id]")].filter(
      (section) => section.getBoundingClientRect().top < innerHeight / 4,
    );
    const named = document.getElementById(location.hash.slice(1));
    const top = named?.getBoundingClientRect().top;
    // A section near the end of the page cannot scroll to the top.
    const here = top >= 0 && top < innerHeight ? named : passed.at(-1);
    link.href = page + location.search + (here ? `#${here.id}` : "");
  });
}

// Whatever scrolls sideways must be reachable from the keyboard.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  for (const box of document.querySelectorAll("article :is(pre, div, span.math)")) {
    const scrolls = ["auto", "scroll"].includes(getComputedStyle(box).overflowX);
    if (scrolls && box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
});
