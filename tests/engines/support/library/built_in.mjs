// The expressions for the built-in pipeline. sheet.hlsl declares their inputs, and ../../README.md describes an entry.
import { gammaHarmonics, threeChannels, upwards, viewDepth } from './reasons.mjs';

const includes = ['UnityCG.cginc', 'Lighting.cginc', 'UnityPBSLighting.cginc', 'UnityUI.cginc'];

const helpers = `
UnityGI someGi() {
    UnityGI gi = (UnityGI)0;
    gi.light.color = 2.0 * C.rgb; gi.light.dir = L; gi.indirect.diffuse = 0.5 * C.gbr; gi.indirect.specular = B.bgr;
    return gi;
}
UnityGIInput someGiInput() {
    UnityGIInput data = (UnityGIInput)0;
    data.light = someGi().light; data.worldPos = P; data.worldViewDir = V; data.atten = d; data.boxMin[0].w = 1.0;
    return data;
}
SurfaceOutput someSurface() {
    SurfaceOutput s = (SurfaceOutput)0;
    s.Albedo = A.rgb; s.Normal = N; s.Specular = 0.01 + a; s.Gloss = b; s.Alpha = A.a;
    return s;
}
SurfaceOutputStandard someMetal() {
    SurfaceOutputStandard s = (SurfaceOutputStandard)0;
    s.Albedo = A.rgb; s.Normal = 2.0 * N; s.Metallic = a; s.Smoothness = b; s.Occlusion = c; s.Alpha = A.a;
    return s;
}
SurfaceOutputStandardSpecular someGloss() {
    SurfaceOutputStandardSpecular s = (SurfaceOutputStandardSpecular)0;
    s.Albedo = A.rgb; s.Normal = 2.0 * N; s.Specular = B.rgb * a; s.Smoothness = b; s.Occlusion = c; s.Alpha = A.a;
    return s;
}
appdata_tan someVertex() {
    appdata_tan v = (appdata_tan)0;
    v.vertex = float4(P, 1.0); v.normal = N; v.tangent = float4(T, a < 0.5 ? -1.0 : 1.0);
    return v;
}
struct Fogged { float4 pos : SV_POSITION; UNITY_FOG_COORDS(1) };`;

const intrinsics = [
    'float2(any(floor(2.0 * A)), all(ceil(A)))', 'mad(P, Q, N)', 'ldexp(P, Q)', 'faceforward(N, T, P)', 'lit(P.x, Q.x, 1.0 + 20.0 * a)',
    'float2 whole; float2 part = modf(3.0 * P.xy, whole); float4(part, whole)', 'float2 s, k; sincos(P.xy, s, k); float4(s, k)',
    'determinant(float2x2(A))', 'determinant(float3x3(P, Q, N))', 'determinant(float4x4(A, B, C, float4(P, a)))',
    'fmod(5.0 * P, 0.3 + a)', 'round(floor(4.0 * P) / 2.0)', 'atan2(P, Q)', 'smoothstep(P, P + 0.1 + A.rgb, Q)', 'refract(T, N, 0.5 + a)',
    '(float3)((int3)(5.0 * P) / 3)', '(float3)((int3)(5.0 * P) % 3)',
];

const constants = [
    'float4(UNITY_PI, UNITY_TWO_PI, UNITY_FOUR_PI, UNITY_HALF_PI)', 'float4(UNITY_INV_PI, UNITY_INV_TWO_PI, UNITY_INV_FOUR_PI, UNITY_INV_HALF_PI)',
];

const spaces = [
    'UnityObjectToClipPos(P)', 'UnityObjectToClipPos(float4(P, a))', 'UnityWorldToClipPos(P)', 'UnityViewToClipPos(P)', 'UnityWorldToViewPos(P)',
    'UnityObjectToViewPos(P)', 'UnityObjectToWorldDir(P)', 'UnityWorldToObjectDir(P)', 'UnityObjectToWorldNormal(N)',
    'TransformViewToProjection(P.xy)', 'TransformViewToProjection(P)', 'UnityWorldSpaceLightDir(P)', 'UnityWorldSpaceViewDir(P)',
    'WorldSpaceLightDir(float4(P, 1.0))', 'WorldSpaceViewDir(float4(P, 1.0))', 'ObjSpaceLightDir(float4(P, 1.0))', 'ObjSpaceViewDir(float4(P, 1.0))',
    ...['MVP', 'MV', 'T_MV', 'IT_MV'].map(name => `mul(UNITY_MATRIX_${name}, float4(P, a))`),
    'appdata_tan v = someVertex(); TANGENT_SPACE_ROTATION; mul(rotation, Q)',
    'appdata_tan v = someVertex(); float depth; COMPUTE_EYEDEPTH(depth); float2(depth, 1000.0 * COMPUTE_DEPTH_01)',
    'appdata_tan v = someVertex(); COMPUTE_VIEW_NORMAL', 'mul(Q, CreateTangentToWorldPerVertex(N, T, sign(P.x)))',
    'MultiplyUV(UNITY_MATRIX_V, P.xy)', 'float4 map_ST = A; TRANSFORM_TEX(P, map)',
    'BoxProjectedCubemapDirection(T, P, float4(Q, a - 0.25), -2.0 - A, 2.0 + B)',
];

const screen = [
    'ComputeScreenPos(float4(P, 1.0 + a))', 'ComputeNonStereoScreenPos(float4(P, 1.0 + a))', 'UnityPixelSnap(float4(P, 1.0 + a))',
    { code: 'ComputeGrabScreenPos(float4(P, 1.0 + a))', differs: upwards, equals: 'ComputeGrabScreenPos(float4(P.x, -P.y, P.z, 1.0 + a))' },
    'UnityStereoScreenSpaceUVAdjust(P.xy, A)', '1000.0 * Linear01Depth(a)', 'LinearEyeDepth(a)', 'DECODE_EYEDEPTH(a)',
    'UnityGet2DClipping(P.xy, float4(-A.xy, 2.0 * B.xy))',
];

const packing = [
    'EncodeFloatRGBA(0.99 * a)', 'EncodeFloatRG(0.99 * a)', 'DecodeFloatRGBA(A)', 'DecodeFloatRG(A.xy)', 'EncodeViewNormalStereo(U)',
    'DecodeViewNormalStereo(A)', 'EncodeDepthNormal(0.99 * a, U)', 'float depth; float3 n; DecodeDepthNormal(A, depth, n); float4(n, depth)',
    'UnpackNormal(A).xy', 'UnpackNormal(float4(1.0, 0.5 + 0.5 * U.yzx))', { code: 'UnpackNormal(A).z', differs: threeChannels },
    'UnpackNormalDXT5nm(A)', 'UnpackNormalmapRGorAG(A)', 'UnpackNormalWithScale(A, 2.0 * a)', 'UnpackScaleNormal(A, 2.0 * a)',
    'BlendNormals(U, N)', 'ParallaxOffset(a, b, 2.0 * U)', 'ParallaxOffset1Step(a, b, 2.0 * U)',
    'GammaToLinearSpace(2.0 * A.rgb)', 'LinearToGammaSpace(P)', 'GammaToLinearSpaceExact(P.x)', 'LinearToGammaSpaceExact(P.x)',
    'GammaToLinearSpaceExact(0.1 * a)', 'LinearToGammaSpaceExact(0.01 * a)', 'LinearRgbToLuminance(A.rgb)', 'DecodeLightmap(A)',
];

const terms = [
    'Pow4(P)', 'Pow5(P)', 'DotClamped(P, Q)', 'LambertTerm(N, T)', 'BlinnTerm(N, T)', 'Unity_SafeNormalize(P * a * a)', 'LerpOneTo(a, b)',
    'LerpWhiteTo(A.rgb, a)', 'SmoothnessToPerceptualRoughness(a)', 'PerceptualRoughnessToRoughness(a)', 'RoughnessToPerceptualRoughness(a)',
    'SmoothnessToRoughness(a)', 'PerceptualRoughnessToSpecPower(a)', 'perceptualRoughnessToMipmapLevel(a)', 'FresnelTerm(A.rgb, a)',
    'FresnelLerp(A.rgb, B.rgb, a)', 'FresnelLerpFast(A.rgb, B.rgb, a)', 'DisneyDiffuse(a, b, c, d)', 'SmithJointGGXVisibilityTerm(a, b, c)',
    'GGXTerm(a, b)', 'NDFBlinnPhongNormalizedTerm(a, 1.0 + 30.0 * b)', 'SpecularStrength(A.rgb)',
    'float rest; float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(A.rgb, B.rgb, rest); float4(diffuse, rest)',
    'Shade4PointLights(A, B, C, A.rgb, B.rgb, C.rgb, C.bgr, float4(a, b, c, d), P, N)',
    'Unity_GlossyEnvironmentData g = UnityGlossyEnvironmentSetup(a, V, N, A.rgb); float4(g.reflUVW, g.roughness)',
    'UnityLambertLight(someSurface(), someGi().light)', 'UnityBlinnPhongLight(someSurface(), V, someGi().light)',
];

const standard = [
    'UnityGI gi = someGi(); UNITY_BRDF_PBS(A.rgb, B.rgb * c, a, b, N, V, gi.light, gi.indirect)',
    'LightingStandard(someMetal(), V, someGi())', 'LightingStandardSpecular(someGloss(), V, someGi())',
    'float alpha; float3 diffuse = PreMultiplyAlpha(A.rgb, a, b, alpha); float4(diffuse, alpha)',
];

const byColorSpace = [
    ...['Grey', 'Double', 'DielectricSpec', 'Luminance'].map(name => `unity_ColorSpace${name}`),
    'IsGammaSpace() ? 1.0 : 2.0', 'Luminance(A.rgb)', 'DecodeHDR(A, float4(5.0 * a, 1.0 + b, 0.0, step(0.5, c)))',
    'OneMinusReflectivityFromMetallic(a)',
    'float3 specular; float rest; float3 diffuse = DiffuseAndSpecularFromMetallic(A.rgb, a, specular, rest); float4(diffuse, rest)',
    'float3 specular; float rest; DiffuseAndSpecularFromMetallic(A.rgb, a, specular, rest); specular',
    'LightingLambert(someSurface(), someGi())', 'LightingBlinnPhong(someSurface(), V, someGi())', ...standard,
    '_LightColor0.rgb', 'ShadeSH9(float4(N, 1.0))', 'SHEvalLinearL0L1(float4(N, 1.0))', 'ShadeSH12Order(float4(N, 1.0))',
    'ShadeSHPerPixel(N, ShadeSHPerVertex(N, 0.0), P)',
    'UnityGI gi = someGi(); LightingLambert_GI(someSurface(), someGiInput(), gi); LightingLambert(someSurface(), gi)',
    'UnityGI gi = someGi(); LightingBlinnPhong_GI(someSurface(), someGiInput(), gi); LightingBlinnPhong(someSurface(), V, gi)',
    'UnityGI gi = someGi(); LightingStandard_GI(someMetal(), someGiInput(), gi); LightingStandard(someMetal(), V, gi)',
    'UnityGI gi = someGi(); LightingStandardSpecular_GI(someGloss(), someGiInput(), gi); LightingStandardSpecular(someGloss(), V, gi)',
];

const fogged = 'Fogged o; o.pos = UnityWorldToClipPos(P); UNITY_TRANSFER_FOG(o, o.pos); float4 color = A;';
const fog = [
    'UNITY_CALC_FOG_FACTOR_RAW(12.0 * a); unityFogFactor',
    'float4 color = A; UNITY_FOG_LERP_COLOR(color, B, P.x); color',
    {
        code: `${fogged} UNITY_APPLY_FOG(o.fogCoord, color); color`,
        differs: viewDepth,
        equals: `${fogged} UNITY_CALC_FOG_FACTOR_RAW(o.pos.w); UNITY_FOG_LERP_COLOR(color, unity_FogColor, unityFogFactor); color`,
    },
    { code: 'UNITY_Z_0_FAR_FROM_CLIPSPACE(UnityWorldToClipPos(P).z)', differs: viewDepth },
];

export const builtInGroups = [
    { name: 'plain', entries: [...intrinsics, ...constants, ...spaces, ...screen, ...packing, ...terms] },
    { name: 'linear', entries: [...byColorSpace, 'unity_SHAr'] },
    { name: 'gamma', isGamma: true, entries: [...byColorSpace, { code: 'unity_SHAr', differs: gammaHarmonics }] },
    { name: 'premultiplied and matt', keywords: ['_ALPHAPREMULTIPLY_ON', '_SPECULARHIGHLIGHTS_OFF'], entries: standard },
    ...['linear', 'exp', 'exp2'].map(mode => ({ name: `${mode} fog`, fog: mode, entries: fog })),
].map(group => ({ includes, helpers, ...group }));
