import { CanvasTexture, MathUtils, RepeatWrapping, SRGBColorSpace, type Texture } from 'three';

export type Brush = CanvasRenderingContext2D;

const SIZE = 512;

export function paint(width: number, height: number, draw: (brush: Brush) => void): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // Drawn once, from thousands of small strokes, for which the GPU would only be a detour.
  draw(canvas.getContext('2d', { willReadFrequently: true })!);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

/** A square pattern that repeats every so many metres. */
function tile(metres: number, draw: (brush: Brush) => void): Texture {
  MathUtils.seededRandom(1);
  const texture = paint(SIZE, SIZE, draw);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.repeat.setScalar(1 / metres);
  return texture;
}

export const between = (low: number, high: number): number => low + (high - low) * MathUtils.seededRandom();

function wash(brush: Brush, colour: string): void {
  brush.fillStyle = colour;
  brush.fillRect(0, 0, SIZE, SIZE);
}

/** Curved scratches, each drawn again beyond the edges that it may cross, so that the tiles join. */
export const iceTexture = (metres: number): Texture =>
  tile(metres, (brush) => {
    wash(brush, '#f1f5f9');
    for (let scratch = 0; scratch < 260; scratch++) {
      const [x, y, radius, start] = [between(0, SIZE), between(0, SIZE), between(40, 220), between(0, 2 * Math.PI)];
      const end = start + between(0.2, 0.9);
      brush.strokeStyle = scratch % 3 ? `rgb(255 255 255 / ${between(0.3, 0.9)})` : 'rgb(140 170 205 / 0.14)';
      brush.lineWidth = between(0.5, 1.4);
      for (const across of [-SIZE, 0, SIZE]) {
        for (const down of [-SIZE, 0, SIZE]) {
          brush.beginPath();
          brush.arc(x + across, y + down, radius, start, end);
          brush.stroke();
        }
      }
    }
  });

export const grassTexture = (metres: number): Texture =>
  tile(metres, (brush) => {
    wash(brush, '#e2e2d8');
    for (let blade = 0; blade < 24_000; blade++) {
      brush.fillStyle = blade % 2 ? 'rgb(255 255 225 / 0.4)' : 'rgb(60 80 60 / 0.14)';
      brush.fillRect(between(-2, SIZE), between(-4, SIZE), between(1, 3), between(2, 7));
    }
  });

export const netTexture = (metres: number): Texture =>
  tile(metres, (brush) => {
    brush.strokeStyle = 'white';
    brush.lineWidth = SIZE / 5;
    brush.strokeRect(0, 0, SIZE, SIZE);
  });
