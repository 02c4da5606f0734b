// The blend modes of painting programs, for colours from 0 to 1, as the W3C's "Compositing and Blending Level 1"
// defines them. For a layer's opacity, lerp from the base to the result.
// @group Colour and blending

// Darkens: white changes nothing.
// @node Multiply blend: blended = blendMultiply(float3(0.5, 0.5, 0.5), float3(0.5, 0.5, 0.5))
float3 blendMultiply(float3 base, float3 layer) {
    return base * layer;
}

// Lightens: black changes nothing.
// @node Screen: blended = blendScreen(float3(0.5, 0.5, 0.5), float3(0.5, 0.5, 0.5))
float3 blendScreen(float3 base, float3 layer) {
    return base + layer - base * layer;
}

// Multiplies where the layer is dark, and screens where it is light.
// @node Hard light: blended = blendHardLight(float3(0.5, 0.5, 0.5), float3(0.5, 0.5, 0.5))
float3 blendHardLight(float3 base, float3 layer) {
    return lerp(2.0 * base * layer, blendScreen(base, 2.0 * layer - 1.0), step(0.5, layer));
}

// Multiplies where the base is dark, and screens where it is light.
// @node Overlay: blended = blendOverlay(float3(0.5, 0.5, 0.5), float3(0.5, 0.5, 0.5))
float3 blendOverlay(float3 base, float3 layer) {
    return blendHardLight(layer, base);
}

// A gentler overlay: mid grey changes nothing.
// @node Soft light: blended = blendSoftLight(float3(0.5, 0.5, 0.5), float3(0.5, 0.5, 0.5))
float3 blendSoftLight(float3 base, float3 layer) {
    float3 lifted = lerp(((16.0 * base - 12.0) * base + 4.0) * base, sqrt(max(base, 0.0)), step(0.25, base));
    return base + (2.0 * layer - 1.0) * lerp(base * (1.0 - base), lifted - base, step(0.5, layer));
}

// Brightens the base by dividing it.
// @node Colour dodge: blended = blendColorDodge(float3(0.5, 0.5, 0.5), float3(0.5, 0.5, 0.5))
float3 blendColorDodge(float3 base, float3 layer) {
    return min(base / max(1.0 - layer, 1e-5), 1.0);
}

// Darkens the base, and raises its contrast.
// @node Colour burn: blended = blendColorBurn(float3(0.5, 0.5, 0.5), float3(0.5, 0.5, 0.5))
float3 blendColorBurn(float3 base, float3 layer) {
    return 1.0 - blendColorDodge(1.0 - base, 1.0 - layer);
}

// Black where the two are the same.
// @node Difference: blended = blendDifference(float3(0.5, 0.5, 0.5), float3(0.5, 0.5, 0.5))
float3 blendDifference(float3 base, float3 layer) {
    return abs(base - layer);
}

// Like the difference, with less contrast.
// @node Exclusion: blended = blendExclusion(float3(0.5, 0.5, 0.5), float3(0.5, 0.5, 0.5))
float3 blendExclusion(float3 base, float3 layer) {
    return base + layer - 2.0 * base * layer;
}
