uniform highp sampler2D atlas;
// (x, height, y, facing)
attribute vec4 placement;
// (length, height and width scales, the model height that is built)
attribute vec4 shape;
// (first vertex, vertex count, packed team color, saturation)
attribute vec4 source;
// (opacity, unused)
attribute vec4 blending;
flat varying vec4 faceColor;
varying float heightAboveBuilt;

const int ATLAS_WIDTH = 1024;
// From above the default camera's left shoulder, so that the faces in view are lit.
const vec3 LIGHT_DIRECTION = vec3(-0.48, 0.8, 0.36);

vec4 fetchTexel(int index) {
  return texelFetch(atlas, ivec2(index % ATLAS_WIDTH, index / ATLAS_WIDTH), 0);
}

vec3 rotateToFacing(vec3 vector) {
  float sine = sin(placement.w), cosine = cos(placement.w);
  return vec3(vector.x * cosine - vector.z * sine, vector.y, vector.x * sine + vector.z * cosine);
}

void main() {
  // The vertices beyond the model's own repeat its last one, which makes their triangles degenerate.
  int vertex = int(source.x) + min(gl_VertexID, int(source.y) - 1);
  vec4 point = fetchTexel(2 * vertex);
  vec4 shading = fetchTexel(2 * vertex + 1);
  int packedColor = int(point.w < 0.0 ? source.z : point.w);
  vec3 color = vec3(packedColor >> 16, (packedColor >> 8) & 255, packedColor & 255) / 255.0;
  color = mix(vec3(0.12 + 0.2 * dot(color, vec3(0.3, 0.55, 0.15))), color, source.w);
  float diffuse = max(0.0, dot(rotateToFacing(normalize(shading.xyz / shape.xyz)), LIGHT_DIRECTION));
  faceColor = vec4(color * mix(0.5 + 0.64 * diffuse, 0.88 + 0.2 * diffuse, shading.w), blending.x);
  heightAboveBuilt = point.y - shape.w;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(placement.xyz + rotateToFacing(point.xyz * shape.xyz), 1.0);
}
