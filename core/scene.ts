// What an arena looks like, as plain data. Metres, Y up, and bodies face +z.

export type Vector3 = readonly [x: number, y: number, z: number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];
export type GroundPoint = readonly [x: number, z: number];

export type Geometry =
  /** `rounding` is the radius of its edges. */
  | { readonly type: 'box'; readonly size: Vector3; readonly rounding?: number }
  | { readonly type: 'sphere'; readonly radius: number }
  /** Both lie along their local y. A capsule's `length` leaves out its two caps. */
  | { readonly type: 'cylinder' | 'capsule'; readonly radius: number; readonly length: number }
  /** A flat, filled outline. */
  | { readonly type: 'floor'; readonly outline: readonly GroundPoint[] }
  /** A painted line. Markings are drawn on top of floors, later ones over earlier ones. */
  | { readonly type: 'marking'; readonly path: readonly GroundPoint[]; readonly width: number }
  /** An upright sheet that stands on a path. */
  | { readonly type: 'wall'; readonly path: readonly GroundPoint[]; readonly height: number }
  /** A band between two edges with equally many points, such as a road. Its face is up when `left` is on the left. */
  | { readonly type: 'ribbon'; readonly left: readonly Vector3[]; readonly right: readonly Vector3[] }
  /** Lettering that runs along its local x and is read from its local +z. It has no finish. */
  | { readonly type: 'sign'; readonly text: string; readonly height: number };

/** `ice` mirrors what stands at y = 0. `crowd` seats rows of spectators on top of a shape. */
export type Finish = 'matte' | 'gloss' | 'metal' | 'glow' | 'glass' | 'net' | 'ice' | 'grass' | 'crowd';

/** One coloured part of a scene. On a body, its position and rotation are relative to that body. */
export type Shape = Geometry & {
  /** As `#rrggbb`. */
  readonly colour: string;
  readonly finish?: Finish;
  readonly position?: Vector3;
  readonly rotation?: Quaternion;
};

/** Something that moves. `Simulation.poses` places these, in order. */
export interface SceneBody {
  readonly name: string;
  readonly shapes: readonly Shape[];
  /** Set on the one body that stands for a player, which a camera may chase. */
  readonly player?: number;
}

/** Binds an input to an action field. While it is held, `value` is added to the field. */
export interface Control {
  readonly label: string;
  readonly field: string;
  readonly value: number;
  /** The value replaces the field's, and so is never added to another control's. */
  readonly isChoice?: boolean;
  /** As in `KeyboardEvent.code`. */
  readonly keys: readonly string[];
  /**
   * A button of the standard gamepad, or the half of an axis that has the given sign. By default it is a free button.
   * The directional pad, and the stick on a touch screen, work the controls that are on the arrow keys.
   */
  readonly gamepad?: { readonly button: number } | { readonly axis: number; readonly sign: 1 | -1 };
}

/**
 * What the spectator and cameras draw. Units are metres, y is up, and bodies face +z. `fixtures` stay put, and `bodies`
 * move.
 */
export interface Scene {
  readonly sky: string;
  readonly fixtures: readonly Shape[];
  readonly bodies: readonly SceneBody[];
  readonly teamColours: readonly string[];
  /** What takes x and z in each team's frame to the world's: 1, or -1 where the team sees the world turned round. */
  readonly teamFrames?: readonly number[];
  readonly camera: {
    /** The playing area's extent in x and z, centred on the origin. */
    readonly area: GroundPoint;
    /** The body that play revolves around. */
    readonly focus: number;
    /** How far the following camera stays from it. */
    readonly distance: number;
    /** Where the following camera stands, in radians from +z towards +x. By default, beside the longer side. */
    readonly bearing?: number;
    /** Set for a game that is played on a board. It opens from overhead, and +z is up the screen from every camera. */
    readonly isBoard?: boolean;
  };
  /** The types of event that a match's maps are made from. Each such event has a `player`. Heat maps need none. */
  readonly maps?: {
    readonly touch?: string;
    /** Marked where the focus was. It has scored if its team's `goal` comes before that team's next touch or shot. */
    readonly shot?: string;
    /** Drawn from its `player` to its `receiver`. */
    readonly pass?: string;
    /** Counted for each player, under these headings. */
    readonly tallies?: Readonly<Record<string, string>>;
  };
  /** How a person plays. Without them there is no seat for one. */
  readonly controls?: readonly Control[];
  /**
   * Where a person plays at the highest control level, whose action is `field` and a `target`. The controls then set
   * `right`, `ahead` and `order`. `frames` has what takes each side's x and z to the world's. Where the action has
   * them, `mate` names the field for a team-mate's index, and `face` that for a place to face.
   */
  readonly steering?: {
    readonly field: string;
    readonly frames: readonly number[];
    readonly mate?: string;
    readonly face?: string;
  };
}

/** The numbers that `Simulation.poses` writes for each body. */
export const POSE_SIZE = 7;
