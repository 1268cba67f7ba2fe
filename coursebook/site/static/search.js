// Searches the text of every section. Chinese has no spaces, so terms match as substrings.
const KIND_WEIGHT = { chapters: 1, exercises: 0.3, solutions: 0.2 };
const IS_CHINESE = /\p{Script=Han}/u;

const fold = (text) => text.normalize("NFKC").toLowerCase();
const splitTerms = (query) =>
  fold(query).match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}_])+(?:\.\d+)?/gu) ?? [];

// A Latin term matches the start of a word, less its ending: "pruning" finds "pruned".
function pattern(term) {
  if (IS_CHINESE.test(term)) return new RegExp(term, "gi");
  const stem = term.replace(/(?<=\w{4})(ing|ed|es|s|e|y|ies)$/, "").replace(".", "\\.");
  return new RegExp(`${/^\w/.test(term) ? "\\b" : ""}${stem}${term.length < 4 ? "s?(?!\\w)" : "\\w*"}`, "gi");
}

const count = (text, regex) => fold(text).match(regex)?.length ?? 0;

function scoreSection(section, patterns, phrase) {
  const hits = patterns.map(
    (regex) =>
      3 * Math.min(count(section.title, regex), 1) +
      Math.log1p(count(section.text, regex)) +
      0.5 * Math.min(count(section.code, regex), 1),
  );
  const together = 3 * count(section.title, phrase) + Math.log1p(count(section.text, phrase));
  return { section, hits, score: Math.min(...hits) + 0.1 * Math.max(...hits) + together };
}

function rank(terms) {
  const patterns = terms.map(pattern);
  const phrase = new RegExp(patterns.map((regex) => regex.source).join("[\\s-]*"), "gi");
  const results = [];
  for (const [page, sections] of Object.entries(BOOK_INDEX.pages)) {
    const scored = sections.map((section) => scoreSection(section, patterns, phrase));
    if (!patterns.every((_, i) => scored.some(({ hits }) => hits[i] > 0))) continue;
    scored.sort((a, b) => b.score - a.score);
    const inTitle = patterns.every((regex) => count(sections[0].title, regex));
    // The best section counts most: the page that teaches a term dwells on it in one place.
    const total = scored.reduce((sum, { score }, place) => sum + score / (place + 1), 0);
    const score = (total + (inTitle ? 8 : 0)) * (KIND_WEIGHT[page.split("/")[0]] ?? 1);
    results.push({ page, section: inTitle ? sections[0] : scored[0].section, score, patterns });
  }
  return results.sort((a, b) => b.score - a.score);
}

function search(query) {
  const terms = splitTerms(query);
  if (!terms.length) return [];
  const exact = rank(terms);
  if (exact.length || !Intl.Segmenter) return exact;
  // A whole question, such as 什么是自由度: keep its words of two characters or more.
  const words = [...new Intl.Segmenter("zh", { granularity: "word" }).segment(query)];
  const kept = words.flatMap(({ segment }) => splitTerms(segment)).filter((w) => w.length > 1);
  return kept.length ? rank(kept) : [];
}

// A glossary term, under any of its names in either language, leads first to its lesson.
function searchWithGlossary(query) {
  const key = (text) => splitTerms(text).join("");
  const term = BOOK_INDEX.terms.find(({ names }) => names.some((name) => key(name) == key(query)));
  if (!term) return search(query);
  const sections = BOOK_INDEX.pages[term.page];
  const section = sections.find(({ anchor }) => anchor == term.anchor) ?? sections[0];
  const lesson = { page: term.page, section, patterns: splitTerms(term.names[0]).map(pattern) };
  const all = [lesson, ...search(query), ...search(term.names[0])];
  return all.filter(({ page }, i) => all.findIndex((other) => other.page == page) == i);
}

function snippet(text, patterns) {
  const any = new RegExp(`(${patterns.map((regex) => regex.source).join("|")})`, "gi");
  const start = Math.max(0, text.search(any) - 40);
  const excerpt = text.slice(start, start + (IS_CHINESE.test(text) ? 120 : 220));
  const paragraph = document.createElement("p");
  `${start ? "…" : ""}${excerpt}…`.split(any).forEach((part, i) => {
    paragraph.append(i % 2 ? Object.assign(document.createElement("mark"), { textContent: part }) : part);
  });
  return paragraph;
}

function show(query) {
  const results = searchWithGlossary(query);
  const status = document.getElementById("search-status");
  const message = results.length ? status.dataset.found : status.dataset.none;
  status.textContent = query.trim() ? message.replace("#", results.length) : "";
  const items = results.map(({ page, section, patterns }) => {
    const [top] = BOOK_INDEX.pages[page];
    const link = document.createElement("a");
    link.href = `${page}.html${section === top ? "" : `#${section.anchor}`}`;
    link.textContent = section === top ? top.title : `${top.title} › ${section.title}`;
    const item = document.createElement("li");
    item.append(link, snippet(section.text, patterns));
    return item;
  });
  document.getElementById("search-results").replaceChildren(...items);
}

const field = document.querySelector("article input[name=q]");
field.value = new URLSearchParams(location.search).get("q") ?? "";
field.addEventListener("input", () => show(field.value));
if (!field.value) field.focus();
show(field.value);
