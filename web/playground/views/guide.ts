// The tutorial's words, beside the game as it stands after that step.
import { find, make } from "../../player/dom";
import { download, type Sample, samples } from "../project/samples";
import { selectTab } from "./tabs";

export async function showGuide(sample?: Sample): Promise<void> {
  const isStep = sample?.group === "Tutorial";
  find("#guide-tab").hidden = !isStep;
  if (!isStep) return selectTab("problems");
  const panel = find("#guide");
  // This is the site's own file, and the only HTML that is ever put into the page.
  panel.innerHTML = await (await download(`samples/${sample.id}.html`)).text();
  const next = samples[samples.indexOf(sample) + 1];
  panel.prepend(make("p", { className: "aside" }, "The game already has this step's changes. You need none of the commands here: edit, and it plays again."));
  if (next?.group === "Tutorial") panel.append(make("p", {}, make("a", { href: `#sample=${next.id}` }, `Next: ${next.title}`)));
  selectTab("guide");
  panel.scrollTop = 0;
}
