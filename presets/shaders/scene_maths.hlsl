// The laws that do not depend on the effect. In a falloff, d is the distance and x is d over the light's radius.

// No distance, radius or denominator is smaller.
static const float EPSILON = 1e-4;

// The radius is no cut-off: a quarter of the light remains there.
float softFalloff(float x) {
    return 1.0 / ((1.0 + x) * (1.0 + x));
}

// As in the XNA Game Studio Creator's Guide.
float exponentialFalloff(float x) {
    return exp(-x);
}

// Gamestudio's.
float linearFalloff(float x) {
    return max(1.0 - x, 0.0);
}

// Direct3D's fixed-function law with its constant, linear and quadratic terms, cut off as Gamestudio does.
float directxFalloff(float x, float3 c) {
    return x < 1.3 ? 1.0 / max(c.x + c.y * x + c.z * x * x, EPSILON) : 0.0;
}

// The curve in the falloff texture of Unity's built-in pipeline.
float unityFalloff(float x) {
    return saturate((1.0 - x * x) / 0.36) / (1.0 + 25.0 * x * x);
}

// Inverse square, eased to nothing at the radius: Unity's URP, and Godot with attenuation 2.
float urpFalloff(float x, float d) {
    float window = saturate(1.0 - x * x * x * x);
    return window * window / max(d * d, EPSILON);
}

// The cone holds the cosines of the inner and the outer half-angle.
float spotCone(float3 toLight, float3 axis, float2 cone) {
    float t = saturate((dot(-toLight, axis) - cone.y) / max(cone.x - cone.y, EPSILON));
    return t * t;
}

// Each fog law gives the visibility, from 1 (clear) to 0, at a depth along the view axis.

// A step at the start, unless the end lies beyond it.
float linearFog(float depth, float start, float end) {
    return end > start ? saturate((end - depth) / (end - start)) : float(depth < start);
}

float expFog(float depth, float density) {
    return exp(min(-density * depth, 40.0));
}

float exp2Fog(float depth, float density) {
    float thickness = density * depth;
    return exp(-thickness * thickness);
}

// The sky towards a direction's Y. With blur 0 it is as a mirror shows it; with 1, as a matt surface gathers it.
float3 skyGradient(float up, float blur, float3 zenith, float3 horizon, float3 ground) {
    float3 above = lerp(horizon, zenith, lerp(sqrt(saturate(up)), 0.55 + 0.25 * up, blur));
    float width = lerp(0.015, 1.0, blur);
    return lerp(ground, above, smoothstep(-width, width, up));
}

// Where a direction lies in a panorama whose middle faces +X, with V running up. The sky is rotated by whole turns.
float2 panoramaPlace(float3 direction, float turn) {
    float across = length(direction.xz);
    float longitude = across > 0.0 ? atan2(direction.z, direction.x) : 0.0;
    return float2(frac(0.5 + turn + longitude / 6.28318531), 0.5 + atan2(direction.y, max(across, 1e-12)) / 3.14159265);
}

// The level of the sky's atlas for a roughness, and for a pixel that spans an angle. Levels 0 to 2 are the image at
// widths of 2048, 1024 and 512. GGX's alpha doubles from 0.01 at level 3 to 0.16 at level 7, and the roughness then
// rises by a tenth at each level.
float skyLevel(float roughness, float pixelAngle) {
    float r = clamp(roughness, 0.01, 1.0);
    float ofRoughness = 3.0 + (r < 0.4 ? 2.0 * log2(10.0 * r) : 10.0 * r);
    return max(ofRoughness, log2(clamp(pixelAngle * 2048.0 / 6.28318531, 1.0, 4.0)));
}

// Each tone curve takes linear light, and gives linear values that are yet to be clamped.

// Khronos's PBR Neutral.
float3 neutralCurve(float3 color) {
    float least = min(color.r, min(color.g, color.b));
    float3 c = color - (least < 0.08 ? least - 6.25 * least * least : 0.04);
    float peak = max(c.r, max(c.g, c.b));
    if (peak < 0.76) return c;
    float lowered = 1.0 - 0.0576 / (peak - 0.52);
    return lerp(c * lowered / peak, lowered, 1.0 - 1.0 / (0.15 * (peak - lowered) + 1.0));
}

// Stephen Hill's fit to the ACES reference and output transforms, brightened by 1 / 0.6 as in three.js.
float3 acesCurve(float3 color) {
    float3 v = mul(float3x3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777), color / 0.6);
    v = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081);
    return mul(float3x3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602), v);
}

// Troy Sobotka's AgX, with Blender's primaries inside Rec. 2020 and Benjamin Wrensch's polynomial for its sigmoid.
float3 agxCurve(float3 color) {
    float3 wide = mul(float3x3(0.6274, 0.3293, 0.0433, 0.0691, 0.9195, 0.0113, 0.0164, 0.0880, 0.8956), color);
    float3 inset = mul(float3x3(0.856627, 0.095121, 0.048252, 0.137319, 0.761242, 0.101439, 0.111898, 0.076799, 0.811302), wide);
    float3 x = saturate((log2(max(inset, 1e-10)) + 12.47393) / 16.5);
    x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    x = mul(float3x3(1.127101, -0.110607, -0.016494, -0.141330, 1.157824, -0.016494, -0.141330, -0.110607, 1.251936), x);
    return mul(float3x3(1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187), pow(x, 2.2));
}

// The exact curve of IEC 61966-2-1, for values from 0 to 1.
float3 encodeSrgb(float3 c) {
    float3 curved = 1.055 * pow(c, 1.0 / 2.4) - 0.055;
    return lerp(curved, 12.92 * c, step(c, 0.0031308));
}
