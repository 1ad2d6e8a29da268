// What a page does even when it is opened from a disk: the formulas and the menu.

document.documentElement.classList.add(location.protocol === "file:" ? "from-disk" : "served");

function sayWhyNot(error) {
  document.querySelector("#python").className = "failed";
  document.querySelector("#python span").textContent = `This page's scripts could not start. The cause: ${error.message}`;
}

addEventListener("DOMContentLoaded", () => {
  if (location.protocol !== "file:") import("./main.js").catch(sayWhyNot);
  for (const formula of document.querySelectorAll(".math")) {
    const tex = formula.textContent.trim().slice(2, -2);
    katex.render(tex, formula, { displayMode: formula.matches("div"), throwOnError: false });
  }
  const menu = document.querySelector("header details");
  addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
  menu.onkeydown = ({ key }) => void (key === "Escape" && ((menu.open = false), menu.firstElementChild.focus()));
});
