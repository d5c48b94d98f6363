// A shadow, a ring and a haze on the ground, with premultiplied alpha.
varying vec2 offset;
flat varying vec4 decalShape;
flat varying vec4 ring;

const float DASHED = 2.0;

void main() {
  vec2 unitOffset = offset / decalShape.xy;
  float radius = length(unitOffset);
  float shadow = 0.5 * smoothstep(1.2, 0.45, length(unitOffset - vec2(0.16, 0.1)));
  vec4 color = vec4(0.0, 0.0, 0.0, shadow);

  // Like a probability density, the haze is fainter the farther it spreads.
  float hazeRadius = max(decalShape.z, 1.0);
  float haze = 0.3 * min(1.0, decalShape.x / hazeRadius) * smoothstep(1.0, 0.3, length(offset) / hazeRadius);
  color += vec4(ring.rgb, 1.0) * haze * (1.0 - color.a);

  float line = min(ring.a, 1.0) * 0.9 * smoothstep(1.3, 0.4, abs(radius - 1.0) / fwidth(radius));
  if (ring.a == DASHED) line *= step(0.0, sin(9.0 * atan(offset.y, offset.x)));
  gl_FragColor = mix(color, vec4(ring.rgb, 1.0), line) * decalShape.w;
}
