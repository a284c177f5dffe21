import type { Screen } from '../../core/arena.js';
import { element, messageOf } from '../dom.js';
import { faultLine } from '../sheet/parts.js';
import './screens.css';

/** A background is this many pixels each way, whatever the game's size. */
const SIDE = 504;
const OPAQUE = 255;
/** A pixel with no channel brighter than this is the game's own background. */
const DARK = 80;

/** A way to show a screen that comes in layers. */
type Look = (monitor: Monitor, pixels: Uint8Array, layers: NonNullable<Screen['layers']>) => void;

const before =
  (paint: (context: CanvasRenderingContext2D) => void): Look =>
  (monitor, pixels) => {
    paint(monitor.context);
    monitor.lay(pixels, (pixel) => (Math.max(...pixels.subarray(3 * pixel, 3 * pixel + 3)) > DARK ? OPAQUE : 0));
  };

const gradient = (...colours: string[]): Look =>
  before((context) => {
    const fill = context.createLinearGradient(0, 0, 0, SIDE);
    colours.forEach((colour, index) => fill.addColorStop(index / (colours.length - 1), colour));
    context.fillStyle = fill;
    context.fillRect(0, 0, SIDE, SIDE);
  });

const LOOKS: Record<string, Look> = {
  Whole: (monitor, pixels) => monitor.lay(pixels),
  Still: (monitor, _, { still }) => monitor.lay(still),
  Moving: (monitor, _, { moving, mask }) => monitor.lay(moving, (pixel) => mask[pixel]),
  Dusk: gradient('#2a1450', '#8c2f5a', '#b8602a'),
};

class Monitor {
  readonly element: HTMLElement;
  private readonly canvas = element('canvas', { width: SIDE, height: SIDE });
  readonly context = this.canvas.getContext('2d')!;
  private readonly layer: OffscreenCanvas;

  constructor({ title, width, height }: Screen) {
    this.layer = new OffscreenCanvas(width, height);
    this.canvas.style.aspectRatio = `${width} / ${height}`;
    this.context.imageSmoothingEnabled = false;
    this.element = element('figure', {}, this.canvas, element('figcaption', {}, title));
  }

  show({ pixels, layers }: Screen, look: Look): void {
    this.context.clearRect(0, 0, SIDE, SIDE);
    if (layers) look(this, pixels, layers);
    else this.lay(pixels);
  }

  lay(colours: Uint8Array, opacityOf?: (pixel: number) => number): void {
    const { layer } = this;
    const image = new ImageData(layer.width, layer.height);
    for (let pixel = 0; pixel < layer.width * layer.height; pixel++) {
      image.data.set(colours.subarray(3 * pixel, 3 * pixel + 3), 4 * pixel);
      image.data[4 * pixel + 3] = opacityOf?.(pixel) ?? OPAQUE;
    }
    layer.getContext('2d')!.putImageData(image, 0, 0);
    this.context.drawImage(layer, 0, 0, SIDE, SIDE);
  }
}

/** A game that is only pictures, side by side. One that comes in layers can be seen apart, or before a new background. */
export class Screens {
  readonly element: HTMLElement;
  readonly picker = element('div', { className: 'cameras', role: 'group', ariaLabel: 'Look', hidden: true });
  private readonly monitors: Monitor[];
  private readonly fault = faultLine();
  private look = LOOKS.Whole;

  constructor(
    screens: readonly Screen[],
    private readonly onChange: () => void,
  ) {
    this.monitors = screens.map((screen) => new Monitor(screen));
    this.element = element('div', 'screens', ...this.monitors.map((monitor) => monitor.element), this.fault);
    for (const [name, look] of Object.entries(LOOKS)) {
      const button = element('button', { ariaPressed: String(look === this.look) }, name);
      button.onclick = () => this.choose(button, look);
      this.picker.append(button);
    }
    const file = element('input', { type: 'file', accept: 'image/*', hidden: true });
    const own = element('button', { onclick: () => file.click() }, 'Picture…');
    file.onchange = () => void this.load(file.files![0], own);
    this.picker.append(own, file);
  }

  show(screens: readonly Screen[]): void {
    if (screens.some(({ layers }) => layers)) this.picker.hidden = false;
    screens.forEach((screen, index) => this.monitors[index].show(screen, this.look));
  }

  /** The picture stays in the browser. */
  private async load(file: File | undefined, button: HTMLElement): Promise<void> {
    if (!file) return;
    try {
      const picture = await createImageBitmap(file, { resizeWidth: SIDE, resizeHeight: SIDE, resizeQuality: 'high' });
      const look = before((context) => context.drawImage(picture, 0, 0));
      this.choose(button, look);
    } catch (error) {
      this.fault.textContent = `${file.name} cannot be shown: ${messageOf(error)}`;
    }
  }

  private choose(chosen: HTMLElement, look: Look): void {
    this.look = look;
    this.fault.textContent = '';
    for (const button of this.picker.querySelectorAll('button')) button.ariaPressed = String(button === chosen);
    this.onChange();
  }
}
