// Colour spaces. A hue is in turns: 0 is red, 1/3 green and 2/3 blue.
// @group Colour and blending

// Hue, saturation and value, as in Smith, "Color Gamut Transform Pairs" (1978).
// @node RGB to HSV: hsv = rgbToHsv(float3(1.0, 0.5, 0.25))
float3 rgbToHsv(float3 rgb) {
    float value = max(rgb.r, max(rgb.g, rgb.b));
    float chroma = value - min(rgb.r, min(rgb.g, rgb.b));
    float3 sixths = (rgb.gbr - rgb.brg) / max(chroma, 1e-6) + float3(0.0, 2.0, 4.0);
    float sixth = rgb.r >= value ? sixths.r : rgb.g >= value ? sixths.g : sixths.b;
    return float3(frac(sixth / 6.0), chroma / max(value, 1e-6), value);
}

// The colour with a hue, a saturation and a value.
// @node HSV to RGB: rgb = hsvToRgb(float3(0.1, 1.0, 1.0))
float3 hsvToRgb(float3 hsv) {
    float3 away = abs(frac(hsv.x - float3(0.0, 2.0, 4.0) / 6.0 + 0.5) - 0.5);
    return hsv.z * lerp(1.0, saturate(2.0 - 6.0 * away), hsv.y);
}

// Decodes sRGB (IEC 61966-2-1).
// @node sRGB to linear: decoded = srgbToLinear(float3(0.5, 0.5, 0.5))
float3 srgbToLinear(float3 srgb) {
    return lerp(srgb / 12.92, pow(max(srgb + 0.055, 0.0) / 1.055, 2.4), step(0.04045, srgb));
}

// Encodes as sRGB (IEC 61966-2-1).
// @node Linear to sRGB: encoded = linearToSrgb(float3(0.5, 0.5, 0.5))
float3 linearToSrgb(float3 rgb) {
    return lerp(rgb * 12.92, 1.055 * pow(max(rgb, 0.0), 1.0 / 2.4) - 0.055, step(0.0031308, rgb));
}

// Lightness and two colour axes in which blends look even: Ottosson, "A Perceptual Color Space for Image Processing" (2020).
// @node Linear to Oklab: lab = linearToOklab(float3(1.0, 0.5, 0.25))
float3 linearToOklab(float3 rgb) {
    float3 cones = float3(dot(rgb, float3(0.4122215, 0.5363325, 0.0514460)),
                          dot(rgb, float3(0.2119035, 0.6806995, 0.1073970)),
                          dot(rgb, float3(0.0883025, 0.2817188, 0.6299787)));
    float3 roots = sign(cones) * pow(abs(cones), 1.0 / 3.0);
    return float3(dot(roots, float3(0.2104543, 0.7936178, -0.0040720)),
                  dot(roots, float3(1.9779985, -2.4285922, 0.4505937)),
                  dot(roots, float3(0.0259040, 0.7827718, -0.8086758)));
}

// The linear colour with these Oklab coordinates.
// @node Oklab to linear: rgb = oklabToLinear(float3(0.7, 0.1, 0.1))
float3 oklabToLinear(float3 lab) {
    float3 roots = lab.x + lab.y * float3(0.3963378, -0.1055613, -0.0894842)
        + lab.z * float3(0.2158038, -0.0638542, -1.2914855);
    float3 cones = roots * roots * roots;
    return float3(dot(cones, float3(4.0767417, -3.3077116, 0.2309699)),
                  dot(cones, float3(-1.2684380, 2.6097574, -0.3413194)),
                  dot(cones, float3(-0.0041961, -0.7034186, 1.7076147)));
}

// Moves a colour round the wheel of hues.
// @node Shift hue: shifted = shiftHue(float3(1.0, 0.5, 0.25), 0.25)
float3 shiftHue(float3 rgb, float turns) {
    return hsvToRgb(rgbToHsv(rgb) + float3(turns, 0.0, 0.0));
}

// An amount of 0 gives the grey of the same luminance (Rec. 709), and 1 changes nothing.
// @node Saturation: adjusted = adjustSaturation(float3(1.0, 0.5, 0.25), 0.5)
float3 adjustSaturation(float3 rgb, float amount) {
    return lerp(dot(rgb, float3(0.2126, 0.7152, 0.0722)), rgb, amount);
}

// Spreads a colour away from mid grey, which is 0.18 in linear light. An amount of 1 changes nothing.
// @node Contrast: adjusted = adjustContrast(float3(1.0, 0.5, 0.25), 1.5)
float3 adjustContrast(float3 rgb, float amount) {
    return 0.18 * pow(max(rgb, 0.0) / 0.18, amount);
}
