// The picture, as large as fits with each of its pixels a whole number of the display's.
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "./console";
import { make } from "./dom";

export class Screen {
  private readonly canvas = make("canvas", { width: SCREEN_WIDTH, height: SCREEN_HEIGHT, role: "img", ariaLabel: "The game's picture" });
  readonly element = make("div", { className: "player-screen" }, this.canvas);
  private readonly context = this.canvas.getContext("2d", { alpha: false });
  private fittedDensity = 0;

  constructor() {
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  show(picture: ImageData): void {
    // No event says that the window has moved to a display of another density.
    if (devicePixelRatio !== this.fittedDensity) this.fit();
    this.context?.putImageData(picture, 0, 0);
  }

  private fit(): void {
    const density = (this.fittedDensity = devicePixelRatio);
    const room = density * Math.min(this.element.clientWidth / SCREEN_WIDTH, this.element.clientHeight / SCREEN_HEIGHT);
    const scale = room < 1 ? room : Math.floor(room);
    this.canvas.style.width = `${(SCREEN_WIDTH * scale) / density}px`;
    this.canvas.style.height = `${(SCREEN_HEIGHT * scale) / density}px`;
  }
}
