// HAS_DETAILS and each slot's style are compile-time constants, because a software renderer executes both sides of a
// branch. It does skip a texture read that no pixel of a 2×2 block needs.
uniform sampler2D ground, obstacle, detail, creep;
uniform bool hasCreep;
uniform int liquid;
uniform sampler2D terrainLevels, terrainRamp, fogLevels, fogRamp, overlayLevels, overlayRamp;
uniform float terrainContours, fogContours, overlayContours;
varying vec2 mapUv;
varying vec3 mapPosition;

const int CONTOURED = 3;
const int OUTLINED = 4;
const int WATER = 0;
const int LAVA = 1;
const float DETAIL_PERIOD_PIXELS = 512.0;
const vec3 CREEP_COLOR = vec3(0.36, 0.24, 0.4);

vec4 sampleRamp(sampler2D ramp, float level) {
  return textureLod(ramp, vec2((level * 255.0 + 0.5) / 256.0, 0.5), 0.0);
}

// Bilinear coverage: the weighted fraction of the four surrounding cells above level 0, independent of their levels.
float computeCoverage(sampler2D levels) {
  vec2 size = vec2(textureSize(levels, 0));
  vec2 corner = floor(mapUv * size - 0.5) + 0.5;
  vec2 fraction = mapUv * size - corner;
  vec4 coverage = step(0.002, vec4(
    textureLod(levels, corner / size, 0.0).r,
    textureLod(levels, (corner + vec2(1.0, 0.0)) / size, 0.0).r,
    textureLod(levels, (corner + vec2(0.0, 1.0)) / size, 0.0).r,
    textureLod(levels, (corner + 1.0) / size, 0.0).r));
  return mix(mix(coverage.x, coverage.y, fraction.x), mix(coverage.z, coverage.w, fraction.x), fraction.y);
}

vec3 applyTint(vec3 baseColor, float light, sampler2D levels, sampler2D ramp, int style, float contours) {
  if (style == 0) return baseColor;
  float level = textureLod(levels, mapUv, 0.0).r;
  if (style == OUTLINED) {
    // The size of one screen pixel, in cells.
    float pixelSize = clamp(length(fwidth(mapUv * vec2(textureSize(levels, 0)))) * 0.5, 0.02, 0.4);
    if (level == 0.0) return baseColor;
    float coverage = computeCoverage(levels);
    vec4 tint = sampleRamp(ramp, level / max(coverage, 0.01));
    float outline = 1.0 - smoothstep(0.5 + 0.5 * pixelSize, min(0.99, 0.5 + 3.0 * pixelSize), coverage);
    float inside = smoothstep(0.5 - pixelSize, 0.5, coverage);
    return mix(baseColor, tint.rgb * mix(light, 1.0, outline), inside * mix(tint.a, 0.85, outline));
  }
  vec4 tint = sampleRamp(ramp, level);
  vec3 color = mix(baseColor, tint.rgb * light, tint.a);
  if (style != CONTOURED) return color;
  float band = level * contours;
  float contourDistance = abs(fract(band + 0.5) - 0.5) / max(fwidth(band), 1e-4);
  return color * (1.0 - 0.4 * step(0.5, band) * (1.0 - smoothstep(0.2, 1.1, contourDistance)));
}

// Adds facets and strata to cliffs, steps to ramps, and the tileset's patterns. `factors` is from the detail texture.
void applyDetails(inout vec3 groundColor, inout vec4 obstacleSample, vec4 factors) {
  vec3 normal = normalize(cross(dFdx(mapPosition), dFdy(mapPosition)));
  normal *= sign(normal.y);
  float steepness = length(normal.xz);
  // Lines of equal height fade out before they alias.
  float lineContrast = smoothstep(5.0, 1.5, fwidth(mapPosition.y));
  float steps = lineContrast * smoothstep(0.2, 0.35, steepness) * sin(mapPosition.y * 0.9);
  groundColor *= factors.r * (1.0 + 0.09 * steps);

  float strata = lineContrast * smoothstep(0.4, 0.7, steepness) * sin(mapPosition.y * 0.5 + 9.0 * factors.a);
  float facet = dot(normal.xz, vec2(-0.6, 0.25));
  vec3 rockColor = obstacleSample.rgb * factors.g * (1.1 + 0.3 * facet + 0.13 * strata);
  vec3 liquidColor = obstacleSample.rgb * factors.b;
  float shore = smoothstep(1.0, 0.6, obstacleSample.a);
  if (liquid == WATER) liquidColor += 0.16 * shore * factors.a;
  else if (liquid == LAVA) liquidColor += vec3(0.4, 0.2, 0.0) * max(0.0, factors.b - 1.0);
  else liquidColor += 0.8 * (factors.b - 1.0);
  obstacleSample.rgb = mix(rockColor, liquidColor, smoothstep(0.35, 0.65, obstacleSample.a));
}

void main() {
  vec4 groundSample = texture2D(ground, mapUv);
  vec4 obstacleSample = texture2D(obstacle, mapUv);
  float edge = max(fwidth(groundSample.a) * 0.6, 0.01);
  float walkable = smoothstep(0.5 - edge, 0.5 + edge, groundSample.a);
  // A dark seam at the base of each obstacle marks the exact boundary of walkable ground.
  float seam = 1.0 - 0.3 * smoothstep(0.08, 0.5, groundSample.a);
  vec3 groundColor = groundSample.rgb;
  vec4 factors = vec4(1.0);
  if (HAS_DETAILS == 1) {
    factors = 2.0 * texture2D(detail, mapPosition.xz / DETAIL_PERIOD_PIXELS);
    applyDetails(groundColor, obstacleSample, factors);
    // A light rim along the edge of walkable ground.
    groundColor *= 1.0 + 0.3 * smoothstep(0.9, 0.55, groundSample.a);
  }
  if (hasCreep) {
    float coverage = textureLod(creep, mapUv, 0.0).r * max(0.65, 1.0 + 2.4 * (factors.a - 1.0));
    vec3 creepColor = CREEP_COLOR * factors.a * (0.55 + dot(groundSample.rgb, vec3(0.3, 0.55, 0.15)));
    groundColor = mix(groundColor, creepColor, 0.85 * smoothstep(0.4, 0.6, coverage));
  }
  vec3 color = mix(obstacleSample.rgb * seam, groundColor, walkable);

  // Tints are modulated by the terrain's brightness, so that cliffs stay visible through them.
  float light = 0.72 + 0.62 * dot(color, vec3(0.3, 0.55, 0.15));
  color = applyTint(color, light, terrainLevels, terrainRamp, TERRAIN_STYLE, terrainContours);
  color = applyTint(color, light, fogLevels, fogRamp, FOG_STYLE, fogContours);
  color = applyTint(color, light, overlayLevels, overlayRamp, OVERLAY_STYLE, overlayContours);
  gl_FragColor = vec4(color, 1.0);
}
