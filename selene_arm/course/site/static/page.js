// What a page does even when it is opened from a disk: the theme, the formulas and the menu.

const root = document.documentElement;
const THEME = "selene-arm-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme(chosen) {
  try {
    if (chosen) localStorage.setItem(THEME, chosen);
    chosen ??= localStorage.getItem(THEME);
  } catch {}
  root.dataset.theme = chosen ?? (prefersDark.matches ? "dark" : "light");
}

applyTheme();
prefersDark.onchange = () => applyTheme();
root.classList.add(location.protocol === "file:" ? "from-disk" : "served");

function sayWhyNot(error) {
  document.querySelector("#python").className = "failed";
  document.querySelector("#python span").textContent = `This page's scripts could not start. The cause: ${error.message}`;
}

addEventListener("DOMContentLoaded", () => {
  if (location.protocol !== "file:") import("./main.js").catch(sayWhyNot);
  document.querySelector("#theme").onclick = () => applyTheme(root.dataset.theme === "dark" ? "light" : "dark");
  for (const formula of document.querySelectorAll(".math")) {
    const tex = formula.textContent.trim().slice(2, -2);
    katex.render(tex, formula, { displayMode: formula.matches("div"), throwOnError: false });
  }
  const menu = document.querySelector("header details");
  addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
  menu.onkeydown = ({ key }) => void (key === "Escape" && ((menu.open = false), menu.firstElementChild.focus()));
});
