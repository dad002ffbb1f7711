// The doctor, the profiler and the inspector. Each replays what has been played since the game started.
import { find, make, messageOf } from "../../player/dom";
import type { Reply } from "../compiler/messages";
import { button } from "./notices";
import type { GoTo } from "./problems";

export interface Examination {
  reply: Reply;
  frames: number;
}

/** Runs the command's words on the game. Any picture goes to PICTURE. */
export type Examine = (words: string[], leastFrames: number) => Promise<Examination>;
export const PICTURE = "/picture.png";

interface Placed {
  file?: string;
  line?: number;
}

interface Finding extends Placed {
  rule: string;
  severity: string;
  frame: number;
  scanline: number;
  count: number;
  pc: number;
  message: string;
  fix: string;
}

interface Row extends Placed {
  name: string;
  text?: string;
  cycles: number;
}

interface Profile {
  cycles: number;
  idle_cycles: number;
  frame_budget: number;
  frame_cycles: number[];
  late_frames: unknown[];
  worst_frame: { frame: number; cycles: number };
  vblank: { worst_cycles: number; budget: number };
  routines: Row[];
  lines: Row[];
}

const percent = (part: number, whole: number): string => `${((100 * part) / Math.max(whole, 1)).toFixed(1)}%`;

function picture(png: Uint8Array | undefined, alt: string): Node | undefined {
  if (!png) return undefined;
  const src = URL.createObjectURL(new Blob([png.slice()], { type: "image/png" }));
  return make("a", { href: src, target: "_blank", title: "Open at full size" }, make("img", { src, alt }));
}

function placeLink(label: string, { file, line }: Placed, goTo: GoTo): Node | string {
  return file && line && !file.startsWith("lib/") ? button(label, () => goTo(file, { line: line - 1, character: 0 }), "link") : label;
}

function doctorReport({ reply, frames }: Examination, goTo: GoTo): (Node | undefined)[] {
  const { findings } = JSON.parse(reply.stdout) as { findings: Finding[] };
  if (!findings.length) return [make("p", { className: "empty good" }, `Nothing is wrong with the picture in ${frames} frames.`)];
  const cards = findings.map((finding) => {
    const place = finding.file ? `${finding.file}:${finding.line}` : `$${finding.pc.toString(16).toUpperCase()}`;
    return make("div", { className: `finding ${finding.severity}` }, make("b", {}, finding.rule),
      make("small", {}, ` ${finding.severity} in frame ${finding.frame}, line ${finding.scanline}, ${finding.count}×, at `, placeLink(place, finding, goTo)),
      make("p", {}, finding.message), make("p", { className: "fix" }, finding.fix));
  });
  return [...cards, picture(reply.outputs[0], "The frame of the first fault, with its place marked")];
}

/** A column for each frame, or for the worst of several. The top is a whole frame's time. */
function loadChart({ frame_cycles: loads, frame_budget: budget }: Profile): Node {
  const canvas = make("canvas", { className: "chart", width: Math.min(loads.length, 600), height: 80, role: "img", ariaLabel: "How much of each frame was used" });
  const context = canvas.getContext("2d");
  loads.forEach((cycles, frame) => {
    if (!context) return;
    context.fillStyle = cycles > 0.98 * budget ? "#ff7b72" : "#6f8dff";
    context.fillRect(Math.floor((frame * canvas.width) / loads.length), canvas.height, 1, (-canvas.height * cycles) / budget);
  });
  return canvas;
}

function costTable(heading: string, rows: Row[], busyCycles: number, goTo: GoTo): Node | undefined {
  if (!rows.length) return undefined;
  const cells = (row: Row): Node[] => [
    make("td", {}, placeLink(row.name, row, goTo), row.text && make("small", {}, ` ${row.text}`)),
    make("td", {}, make("meter", { max: busyCycles, value: row.cycles })),
    make("td", {}, percent(row.cycles, busyCycles)),
  ];
  return make("table", { className: "costs" }, make("caption", {}, heading), ...rows.map((row) => make("tr", {}, ...cells(row))));
}

function profileReport({ reply }: Examination, goTo: GoTo): (Node | undefined)[] {
  const profile = JSON.parse(reply.stdout) as Profile;
  const busy = profile.cycles - profile.idle_cycles;
  const figures = {
    "Mean frame": percent(busy, profile.cycles),
    "Worst frame": percent(profile.worst_frame.cycles, profile.frame_budget),
    "Late frames": String(profile.late_frames.length),
    VBlank: percent(profile.vblank.worst_cycles, profile.vblank.budget),
  };
  return [
    make("dl", { className: "figures" }, ...Object.entries(figures).map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)))),
    loadChart(profile), costTable("Routines", profile.routines, busy, goTo), costTable("Lines", profile.lines, busy, goTo),
  ];
}

const PANELS = [
  { id: "doctor", words: ["doctor", "--json", "--screenshot", PICTURE], leastFrames: 600, report: doctorReport },
  { id: "profiler", words: ["profile", "--json", "--top", "10"], leastFrames: 600, report: profileReport },
  { id: "inspector", words: ["inspect", "-o", PICTURE], leastFrames: 60,
    report: ({ reply }: Examination) => [picture(reply.outputs[0], "What the PPU holds, and when it was written")] },
];

/** Returns a function that marks the reports as those of an earlier game. */
export function startExaminers(examine: Examine, goTo: GoTo): () => void {
  const markers = PANELS.map(({ id, words, leastFrames, report }) => {
    const panel = find(`#${id}`);
    const body = make("div", { ariaLive: "polite" });
    const caption = make("span");
    let isCurrent = false;
    const run = async (): Promise<void> => {
      isCurrent = again.disabled = true;
      caption.textContent = "Replaying…";
      try {
        const examination = await examine(words, leastFrames);
        body.querySelectorAll("img").forEach((image) => URL.revokeObjectURL(image.src));
        body.replaceChildren(...report(examination, goTo).filter((node) => node !== undefined));
        if (isCurrent) caption.textContent = `${examination.frames} frames, as you played them.`;
      } catch (failure) {
        caption.textContent = "";
        body.replaceChildren(make("pre", {}, messageOf(failure)));
      }
      again.disabled = false;
    };
    const again = button("Examine again", run);
    panel.append(make("div", { className: "panel-head" }, caption, again), body);
    panel.addEventListener("shown", () => isCurrent || void run());
    return (): void => {
      if (isCurrent) caption.textContent = "This is of the game before.";
      isCurrent = false;
    };
  });
  return () => markers.forEach((mark) => mark());
}
