// The rendering engine (Kim et al., 2020, section 3.3). It draws each layer of a frame apart.
import { dense, parametersOf, tf, type ParameterSet, type Tensor, type Tensors } from '../../engine/index.js';
import { flat } from './grid.js';

const TINY = 1e-5;

export interface Layer {
  readonly parameters: ParameterSet;
  /** From a map of what each patch holds, and one vector about the whole frame. */
  draw(weights: Tensors, content: Tensor, context: Tensor): Tensor;
}

type LayerSizes = Readonly<Record<'content' | 'context' | 'width' | 'outputs', number>>;

function normalised(maps: Tensor): Tensor {
  const rows = flat(maps);
  const centred = tf.sub(rows, tf.mean(rows, 1, true));
  return tf.reshape(tf.div(centred, tf.sqrt(tf.add(tf.mean(tf.square(centred), 1, true), TINY))), maps.shape);
}

/**
 * An object map says where the layer has anything, and a type vector placed there is its rough sketch. An attribute
 * map, cut to the same places, then scales and shifts the normalised sketch, which is SPADE (Park et al., 2019).
 */
export function layer(name: string, { content, context, width, outputs }: LayerSizes): Layer {
  const layers = {
    object: dense(`${name}/object`, content, 1),
    attributes: dense(`${name}/attributes`, content, width, 2),
    type: dense(`${name}/type`, context, width),
    spade: dense(`${name}/spade`, width, 2 * width),
    paint: dense(`${name}/paint`, width, outputs, 0.3),
  };
  return {
    parameters: parametersOf(Object.values(layers)),
    draw(weights, held, about) {
      const object = tf.sigmoid(layers.object.apply(weights, held));
      const sketch = tf.mul(object, tf.reshape(layers.type.apply(weights, about), [-1, 1, 1, width]));
      const attributes = tf.mul(object, tf.leakyRelu(layers.attributes.apply(weights, held)));
      const [scale, shift] = tf.split(layers.spade.apply(weights, attributes), 2, -1);
      return layers.paint.apply(weights, tf.leakyRelu(tf.add(tf.mul(normalised(sketch), scale), shift)));
    },
  };
}
