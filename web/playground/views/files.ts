// The list of a project's files, and the bar above the one that is shown.
import { find, make } from "../../player/dom";
import { isProgram, isSource, nameOf, type Project } from "../project/project";
import { button } from "./notices";

/** Source first, and then by folder. */
function inOrder(project: Project): string[] {
  const rank = (path: string): number => (path === project.main ? 0 : path.includes("/") ? 3 : isSource(path) ? 1 : 2);
  return [...project.files.keys()].sort((first, second) => rank(first) - rank(second) || first.localeCompare(second));
}

export function showFiles(project: Project, shown: string, show: (path: string) => void): void {
  const list = find("#file-list");
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...inOrder(project).map((path) => {
    const entry = Object.assign(button("", () => show(path)), { title: path, ariaCurrent: path === shown ? "true" : null });
    entry.append(make("span", { className: "folder" }, path.slice(0, -nameOf(path).length)), nameOf(path));
    entry.classList.toggle("main", path === project.main);
    return make("li", {}, entry);
  }));
  if (hadFocus) find("[aria-current]", list).focus();
  const isOwn = project.files.has(shown);
  find("#shown-path").textContent = shown;
  find("#make-main").hidden = !isOwn || shown === project.main || !isProgram(shown, project.files);
  find("#rename-file").hidden = !isOwn;
  find("#delete-file").hidden = !isOwn || shown === project.main;
}
