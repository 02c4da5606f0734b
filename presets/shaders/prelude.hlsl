// What every effect is compiled with: the surface properties, the structs that its functions take, and the
// replacements for built-in functions.

Properties {
    [Tooltip("The surface's own colour. Its alpha is what cut-out and transparent materials use.")]
    _Color ("Colour", Color) = (1, 1, 1, 1)
    [MapOf(_Color)] [Tooltip("A picture that the colour is multiplied by.")]
    _MainTex ("Albedo map", 2D) = "white" {}
    [Tooltip("The colour and strength of the highlight. Black has none; metals tint it.")]
    _SpecColor ("Specular", Color) = (1, 1, 1, 1)
    [MapOf(_SpecColor)] [Tooltip("Where the surface shines: white for the full highlight, black for none.")]
    _SpecMap ("Specular map", 2D) = "white" {}
    [MapOf(_BumpScale)] [Normal] [Tooltip("Bumps and grooves that catch the light without changing the mesh.")]
    _BumpMap ("Normal map", 2D) = "bump" {}
    [Tooltip("How deep the normal map's bumps look.")]
    _BumpScale ("Bump strength", Range(0, 3)) = 1
    [HDR] [Tooltip("The surface's own glow. It lights nothing else.")]
    _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
    [MapOf(_EmissionColor)] [Tooltip("Where the surface glows. It shows once the emission colour is not black.")]
    _EmissionMap ("Emission map", 2D) = "white" {}
    [Toggle] [Tooltip("Multiplies the colour by the colours painted on the mesh's vertices.")]
    _UseVertexColor ("Vertex colours", Float) = 0
    [Tooltip("Wherever alpha is below this, there is a hole.")]
    _Cutoff ("Cut-off", Range(0, 1)) = 0.5
}

static const float PI = 3.14159265;

// A point to be lit, in world space.
struct Surface {
    float3 albedo;
    float3 specular;
    float3 emission;
    float alpha;
    float3 normal;
    float3 view; // towards the eye
    float3 position;
    float2 uv;
    float3 tangent;   // along U
    float3 bitangent; // along V
    float smoothness; // how sharply it reflects the sky
    float metallic;
    float occlusion; // how much ambient light reaches it
    float4 color; // painted on the vertices
    float2 uv2;
    float facing; // 1 on a triangle's front, -1 on its back
    float3 objectPosition; // in the mesh's own space, before it was moved
    float2 screenPosition; // from (0, 0) at the picture's bottom left to (1, 1)
};

// A vertex, in the mesh's own space.
struct Vertex {
    float3 position;
    float3 normal;
    float4 tangent; // w says which way the bitangent points
    float2 uv;
    float2 uv2;
    float4 color;
    float3 offset; // a further move, in world space
    float3 worldPosition; // to be read: where the vertex is
    float3 worldNormal; // to be read: its normal there
    float3 origin; // to be read: where the object's pivot is
};

// One light, as it arrives at the surface.
struct Light {
    float3 direction;  // towards the light
    float3 color;      // times its intensity
    float attenuation; // falloff times spot cone
    float shadow;      // 1 in the light, 0 in shadow
};

// pow() is undefined at 0 and below. Here 0^0 is 1, and any other power of them is 0. It is never infinite.
float safePow(float x, float n) {
    return x > 0.0 ? min(pow(abs(x), n), 1e18) : float(n == 0.0);
}

float2 safePow(float2 x, float2 n) {
    return float2(safePow(x.x, n.x), safePow(x.y, n.y));
}

float3 safePow(float3 x, float3 n) {
    return float3(safePow(x.x, n.x), safePow(x.y, n.y), safePow(x.z, n.z));
}

float4 safePow(float4 x, float4 n) {
    return float4(safePow(x.x, n.x), safePow(x.y, n.y), safePow(x.z, n.z), safePow(x.w, n.w));
}

// An odd power keeps the sign.
float oddPow(float x, float n) { return sign(x) * safePow(abs(x), n); }
float2 oddPow(float2 x, float2 n) { return sign(x) * safePow(abs(x), n); }
float3 oddPow(float3 x, float3 n) { return sign(x) * safePow(abs(x), n); }
float4 oddPow(float4 x, float4 n) { return sign(x) * safePow(abs(x), n); }

// A negative number has a power if the exponent is whole. Any other power of it is 0.
float realPow(float x, float n) {
    float parity = frac(0.5 * n);
    return (x >= 0.0 || parity == 0.0 ? 1.0 : -float(parity == 0.5)) * safePow(abs(x), n);
}

float2 realPow(float2 x, float2 n) {
    return float2(realPow(x.x, n.x), realPow(x.y, n.y));
}

float3 realPow(float3 x, float3 n) {
    return float3(realPow(x.x, n.x), realPow(x.y, n.y), realPow(x.z, n.z));
}

float4 realPow(float4 x, float4 n) {
    return float4(realPow(x.x, n.x), realPow(x.y, n.y), realPow(x.z, n.z), realPow(x.w, n.w));
}

// A zero vector stays zero.
float3 safeNormalize(float3 v) {
    float squared = dot(v, v);
    return v * rsqrt(squared + float(squared == 0.0));
}

float safeNormalize(float v) { return sign(v); }
float2 safeNormalize(float2 v) { return safeNormalize(float3(v, 0.0)).xy; }

float4 safeNormalize(float4 v) {
    float squared = dot(v, v);
    return v * rsqrt(squared + float(squared == 0.0));
}

// HLSL's fmod, which keeps the sign of x.
float truncatedMod(float x, float y) { return x - y * trunc(x / y); }
float2 truncatedMod(float2 x, float2 y) { return x - y * trunc(x / y); }
float3 truncatedMod(float3 x, float3 y) { return x - y * trunc(x / y); }
float4 truncatedMod(float4 x, float4 y) { return x - y * trunc(x / y); }

// Floats will not do for ints: on some GPUs, 6.0 / 3.0 is just under 2.
int truncatedMod(int x, int y) { return x - y * (x / y); }
int2 truncatedMod(int2 x, int2 y) { return x - y * (x / y); }
int3 truncatedMod(int3 x, int3 y) { return x - y * (x / y); }
int4 truncatedMod(int4 x, int4 y) { return x - y * (x / y); }

float2 tiled(float2 uv, float4 scaleAndOffset) {
    return uv * scaleAndOffset.xy + scaleAndOffset.zw;
}

// Anticlockwise, by the angle that has this cosine and sine.
float2 turned(float2 v, float2 rotation) {
    return float2(rotation.x * v.x - rotation.y * v.y, rotation.y * v.x + rotation.x * v.y);
}

float2 tiledAndTurned(float2 uv, float4 scaleAndOffset, float2 rotation) {
    return turned(uv * scaleAndOffset.xy, rotation) + scaleAndOffset.zw;
}

// For a normal map made for DirectX, where green is down.
float4 flipGreen(float4 texel) {
    return float4(texel.r, 1.0 - texel.g, texel.ba);
}

// A normal map's slopes are along its image, so they turn back by the rotation of the UVs.
float4 turnSlopes(float4 texel, float2 rotation) {
    return float4(texel.xy + turned(texel.xy - 0.5, float2(rotation.x - 1.0, -rotation.y)), texel.zw);
}

// The effect's V runs up from an image's bottom; here it runs down from the top.
float2 fromTop(float2 uv) {
    return float2(uv.x, 1.0 - uv.y);
}

// A normal map's texel as its file has it.
float4 packNormal(float3 direction) {
    return float4(direction * 0.5 + 0.5, 1.0);
}

float3 scaleNormal(float3 direction, float scale) {
    return safeNormalize(direction * float3(scale, scale, 1.0));
}

// The vector with one component replaced: not every compiler can write to v[i].
float2 withComponent(float2 v, int i, float x) { return float2(i == 0 ? x : v.x, i == 1 ? x : v.y); }
float3 withComponent(float3 v, int i, float x) { return float3(i == 0 ? x : v.x, i == 1 ? x : v.y, i == 2 ? x : v.z); }
float4 withComponent(float4 v, int i, float x) { return float4(withComponent(v.xyz, i, x), i == 3 ? x : v.w); }
int2 withComponent(int2 v, int i, int x) { return int2(i == 0 ? x : v.x, i == 1 ? x : v.y); }
int3 withComponent(int3 v, int i, int x) { return int3(i == 0 ? x : v.x, i == 1 ? x : v.y, i == 2 ? x : v.z); }
int4 withComponent(int4 v, int i, int x) { return int4(withComponent(v.xyz, i, x), i == 3 ? x : v.w); }
uint2 withComponent(uint2 v, int i, uint x) { return uint2(i == 0 ? x : v.x, i == 1 ? x : v.y); }
uint3 withComponent(uint3 v, int i, uint x) { return uint3(i == 0 ? x : v.x, i == 1 ? x : v.y, i == 2 ? x : v.z); }
uint4 withComponent(uint4 v, int i, uint x) { return uint4(withComponent(v.xyz, i, x), i == 3 ? x : v.w); }
