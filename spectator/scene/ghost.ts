import { Mesh, MeshBasicMaterial, type Object3D } from 'three';

const LOOK = { color: '#ffffff', transparent: true, opacity: 0.22, depthWrite: false };

/** A pale, see-through copy of a body. It shares the body's geometry. */
export function ghostOf(body: Object3D): Object3D {
  const ghost = body.clone();
  const material = new MeshBasicMaterial(LOOK);
  ghost.traverse((part) => {
    if (part instanceof Mesh) Object.assign(part, { material, castShadow: false });
  });
  return ghost;
}
