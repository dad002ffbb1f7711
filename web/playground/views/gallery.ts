// The dialog that opens a project: one of this browser's, a step of the tutorial, or an example.
import { find, make } from "../../player/dom";
import { samples } from "../project/samples";
import { deleteProject, listProjects, type StoredProject } from "../project/store";
import { button } from "./notices";

function card(address: string, title: string, summary: string): HTMLElement {
  return make("a", { className: "card", href: address }, make("b", {}, title), summary && make("span", {}, summary));
}

function ownCard(project: StoredProject, isOpen: boolean): HTMLElement {
  const changed = new Date(project.writtenAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const remove = async (): Promise<void> => {
    if (!confirm(`Delete “${project.name}” from this browser? This cannot be undone.`)) return;
    await deleteProject(project.id);
    row.remove();
  };
  const row = make("div", { className: "own" }, card(`#project=${project.id}`, project.name, changed), !isOpen && button("Delete", remove, "quiet"));
  return row;
}

function section(title: string, cards: HTMLElement[]): Node[] {
  return cards.length ? [make("h3", {}, title), make("div", { className: "cards" }, ...cards)] : [];
}

export async function showGallery(openId: string): Promise<void> {
  const dialog = find("#gallery") as HTMLDialogElement;
  const group = (name: string): Node[] =>
    section(name, samples.filter((sample) => sample.group === name).map(({ id, title, summary }) => card(`#sample=${id}`, title, summary)));
  const own = (await listProjects()).map((project) => ownCard(project, project.id === openId));
  find("#gallery-body").replaceChildren(...section("Your projects", own), ...group("Examples"), ...group("Tutorial"));
  dialog.onclick = ({ target }) => (target === dialog || (target instanceof Element && target.closest("a"))) && dialog.close();
  dialog.showModal();
}
