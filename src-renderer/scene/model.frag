flat varying vec4 faceColor;
varying float heightAboveBuilt;

void main() {
  gl_FragColor = heightAboveBuilt > 0.0 ? vec4(mix(faceColor.rgb, vec3(1.0), 0.35), 0.35 * faceColor.a) : faceColor;
}
