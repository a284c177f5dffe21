// A game as a whole, with the caller's side first. Which side that is may be drawn for each episode, and so all that
// Python is told numbers the sides and the players in this order.
import type { GameEvent } from '../../core/arena.js';
import { frameSizeOf } from '../../core/camera/fields.js';
import { parseCamera, type Camera, type CameraRequest } from '../../core/camera/settings.js';
import type { Scene } from '../../core/scene.js';
import type { Environment } from '../environment/environment.js';

/** The keys of an event that hold the number of a player. */
const PLAYER_KEYS = ['player', 'receiver'];
const PICTURE = { width: 480, height: 320 };
/** In degrees below the horizon. */
const PITCH = 55;
/** A ground is shown whole up to this many times the distance from which a spectator follows play. */
const WHOLE_UP_TO = 8;

/** The caller's side and its players move to the front, and the others keep their order. */
const renumbered = (index: number, first: number, count: number): number =>
  index < first ? index + count : index < first + count ? index - first : index;

function playerNumber({ episode, open }: Environment, player: number): number {
  const [first] = episode.students;
  return renumbered(player, first.player, open.seats[first.team].players);
}

export const playersIn = ({ open }: Environment): number => open.seats.reduce((sum, { players }) => sum + players, 0);

/** Each player's own observation of the arena, whatever camera it has and whoever controls it. */
export function stateOf(environment: Environment): Float32Array {
  const { size } = environment.open.seats[0].observation;
  const state = new Float32Array(playersIn(environment) * size);
  for (let player = 0; player * size < state.length; player++)
    environment.game.observe(player, state, playerNumber(environment, player) * size);
  return state;
}

export const eventsOf = (environment: Environment): GameEvent[] =>
  environment.game.events.map((event) => ({
    ...event,
    ...(event.team !== undefined && { team: renumbered(event.team, environment.episode.students[0].team, 1) }),
    ...Object.fromEntries(
      Object.entries(event)
        .filter(([key, value]) => PLAYER_KEYS.includes(key) && value !== undefined)
        .map(([key, player]) => [key, playerNumber(environment, player)]),
    ),
  }));

/** Looks down on the whole ground from its long side, or follows the player where that would show too little. */
function mountFor({ camera: { area, distance } }: Scene): CameraRequest {
  const isWhole = Math.max(...area) <= WHOLE_UP_TO * distance;
  const away = isWhole ? Math.max(...area) : 2 * distance;
  const [up, back] = [Math.sin, Math.cos].map((ratio) => away * ratio((PITCH * Math.PI) / 180));
  const side = area[1] > area[0] ? { yaw: 90, position: [-back, up, 0] } : { position: [0, up, -back] };
  return { view: isWhole ? 'overhead' : 'above', pitch: PITCH, range: 4 * away, ...side } as CameraRequest;
}

/** Takes the pictures of `render()`, for the caller's first player. */
export class GamePictures {
  readonly shape: readonly number[];
  private readonly camera: Camera;

  constructor({ open, setup, game }: Environment, settings: Record<string, unknown> = {}) {
    const mount = 'view' in settings ? {} : mountFor(open.arena.scene(setup));
    this.camera = parseCamera({ ...PICTURE, ...mount, ...settings, channels: ['colour'], keep: [] });
    const { height, width } = game.screens?.()[0] ?? this.camera;
    this.shape = [height, width, 3];
  }

  of({ game, observers, episode }: Environment): Uint8Array | Uint8ClampedArray {
    if (game.screens) return game.screens()[0].pixels;
    const picture = new Float32Array(frameSizeOf(this.camera));
    observers.through(this.camera).observe(episode.students[0].player, picture, 0);
    return new Uint8ClampedArray(picture);
  }
}
