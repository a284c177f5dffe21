import { CustomBlending, GreaterDepth, ShaderMaterial } from 'three';

/**
 * Draws a mesh upside down under y = 0, fading with depth. It is drawn straight after the ice, and only where it is
 * hidden by it, which costs far less than rendering the scene from a second camera.
 */
export const reflectionMaterial = (fadeMetres: number): ShaderMaterial =>
  new ShaderMaterial({
    vertexColors: true,
    // Unlike `transparent`, this leaves it among the opaque meshes, where `renderOrder` can put it before the rest.
    blending: CustomBlending,
    depthFunc: GreaterDepth,
    depthWrite: false,
    uniforms: { fadeMetres: { value: fadeMetres } },
    vertexShader: `
      varying vec3 tint;
      varying float height;
      void main() {
        vec4 world = modelMatrix * vec4(position, 1.0);
        tint = color.rgb;
        height = world.y;
        gl_Position = projectionMatrix * viewMatrix * vec4(world.x, -world.y, world.z, 1.0);
      }`,
    fragmentShader: `
      uniform float fadeMetres;
      varying vec3 tint;
      varying float height;
      void main() {
        gl_FragColor = vec4(tint, 0.22 * exp(-height / fadeMetres));
        #include <colorspace_fragment>
      }`,
  });
