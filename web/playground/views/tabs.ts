// The tabs above the panels, by the ARIA pattern: the arrow keys move among them.
import { find } from "../../player/dom";

const allTabs = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("[role=tab]")];

export function selectTab(panelId: string): void {
  for (const tab of allTabs()) {
    const id = tab.getAttribute("aria-controls");
    tab.ariaSelected = String(id === panelId);
    tab.tabIndex = id === panelId ? 0 : -1;
    find(`#${id}`).hidden = id !== panelId;
  }
  find(`#${panelId}`).dispatchEvent(new Event("shown"));
}

export function startTabs(): void {
  for (const tab of allTabs()) {
    tab.onclick = () => selectTab(tab.getAttribute("aria-controls") ?? "");
    tab.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const shown = allTabs().filter((other) => !other.hidden);
      const next = shown[(shown.indexOf(tab) + step + shown.length) % shown.length];
      next.focus();
      next.click();
    };
  }
}
