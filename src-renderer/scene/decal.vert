// (x, height, y, ring style)
attribute vec4 placement;
// (shadow radius along x, shadow radius along y, haze radius, opacity)
attribute vec4 shape;
// (packed team color, unused)
attribute vec4 source;
varying vec2 offset;
flat varying vec4 decalShape;
flat varying vec4 ring;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(-1, 1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(1, -1));

void main() {
  offset = CORNERS[gl_VertexID] * max(1.45 * shape.xy, shape.z);
  decalShape = shape;
  int packedColor = int(source.x);
  ring = vec4(vec3(packedColor >> 16, (packedColor >> 8) & 255, packedColor & 255) / 255.0, placement.w);
  vec4 viewPosition = modelViewMatrix * vec4(placement.xyz + vec3(offset.x, 0.0, offset.y), 1.0);
  // Moves along the view ray, so that a slope does not cut the decal and a hill still hides it.
  viewPosition.xyz -= normalize(viewPosition.xyz) * (10.0 + 0.6 * length(offset));
  gl_Position = projectionMatrix * viewPosition;
}
