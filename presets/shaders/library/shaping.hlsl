// Curves that shape a value.
// @group Maths

// Carries a value from one range into another. It goes on past their ends.
// @node Remap: remapped = remap(0.0, 0.25, 0.75, 0.0, 1.0)
float remap(float x, float fromLow, float fromHigh, float toLow, float toHigh) {
    float span = fromHigh - fromLow;
    return span == 0.0 ? toLow : lerp(toLow, toHigh, (x - fromLow) / span);
}

// Rounds a value down to one of so many steps from 0 to 1, as a cartoon's shades are.
// @node Posterize: stepped = posterize(0.0, 4.0)
float posterize(float x, float steps) {
    float count = max(round(steps), 2.0);
    return min(floor(saturate(x) * count), count - 1.0) / (count - 1.0);
}

// 1 within a width of a centre, and fading to 0 at its ends.
// @node Band: band = softBand(0.0, 0.5, 0.2)
float softBand(float x, float center, float width) {
    return 1.0 - smoothstep(0.0, 1.0, abs(x - center) / max(width, 1e-6));
}

// Goes from 0 to 1 and back in straight lines, once for each whole number.
// @node Triangle wave: zigzag = triangleWave(_Time.y)
float triangleWave(float x) {
    return 1.0 - abs(2.0 * frac(x) - 1.0);
}

// Goes smoothly from 0 to 1 and back, once for each whole number.
// @node Pulse: pulse = pulseWave(_Time.y)
float pulseWave(float x) {
    return 0.5 - 0.5 * cos(2.0 * PI * x);
}
