// Unity's values, made of what an effect knows. Glint's drawing has them as uniforms.

// Where the vertex or pixel is, in Unity's world.
struct GlintScene {
    float3 position;
    float3 objectPosition;
    float objectScale;
    float3 toEye;
    float2 screenPosition;
    float2 screenSize;
    float3 toLight;
    float3 lightColor;
    float shadow;
};

static GlintScene glintScene;

// An effect has no camera. This one stands as far away as the editor's did.
static const float glintEyeDistance = GLINT_EYE_DISTANCE;
static const float glintFocalLength = GLINT_FOCAL_LENGTH;

// Scales and moves one point to another. An effect is not told how its object is turned.
float4x4 glintPlacement(float scale, float3 start, float3 end) {
    float3 shift = end - scale * start;
    return float4x4(scale, 0.0, 0.0, shift.x, 0.0, scale, 0.0, shift.y, 0.0, 0.0, scale, shift.z, 0.0, 0.0, 0.0, 1.0);
}

// The rows point to the right, up and to the eye.
float3x3 glintEyeAxes(float3 toEye) {
    float3 right = normalize(cross(toEye, abs(toEye.y) < 0.9999 ? float3(0.0, 1.0, 0.0) : float3(0.0, 0.0, 1.0)));
    return float3x3(right, cross(right, toEye), toEye);
}

float4x4 glintAffine(float3x3 turn, float3 shift) {
    return float4x4(float4(turn[0], shift.x), float4(turn[1], shift.y), float4(turn[2], shift.z), float4(0.0, 0.0, 0.0, 1.0));
}

// It shows what is straight ahead at that place of the picture.
float4x4 glintProjection(float2 screenPosition, float2 depthTerms) {
    float2 shift = 1.0 - 2.0 * screenPosition;
    return float4x4(glintFocalLength, 0.0, shift.x, 0.0, 0.0, glintFocalLength, shift.y, 0.0, 0.0, 0.0, depthTerms.x, depthTerms.y, 0.0, 0.0, -1.0, 0.0);
}

float4x4 glintUnprojection(float2 screenPosition) {
    float2 shift = (1.0 - 2.0 * screenPosition) / glintFocalLength;
    float spread = 1.0 / glintFocalLength;
    return float4x4(spread, 0.0, 0.0, shift.x, 0.0, spread, 0.0, shift.y, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 999.7 / 300.0, 0.001);
}

static const float4x4 unity_ObjectToWorld = glintPlacement(glintScene.objectScale, glintScene.objectPosition, glintScene.position);
static const float4x4 unity_WorldToObject = glintPlacement(1.0 / glintScene.objectScale, glintScene.position, glintScene.objectPosition);
static const float4 unity_WorldTransformParams = float4(0.0, 0.0, 0.0, 1.0);
static const float3 _WorldSpaceCameraPos = glintScene.position + glintEyeDistance * glintScene.toEye;
static const float3x3 glintEyeFromWorld = glintEyeAxes(glintScene.toEye);
static const float4x4 unity_MatrixV = glintAffine(glintEyeFromWorld, -mul(glintEyeFromWorld, _WorldSpaceCameraPos));
static const float4x4 unity_MatrixInvV = glintAffine(transpose(glintEyeFromWorld), _WorldSpaceCameraPos);
static const float4x4 glstate_matrix_projection = glintProjection(glintScene.screenPosition, float2(0.3, 300.0) / 999.7);
static const float4x4 unity_CameraProjection = glintProjection(0.5, float2(1000.3, 600.0) / -999.7);
static const float4x4 unity_MatrixVP = mul(glstate_matrix_projection, unity_MatrixV);
static const float4x4 unity_MatrixInvP = glintUnprojection(glintScene.screenPosition);
static const float4x4 unity_MatrixInvVP = mul(unity_MatrixInvV, unity_MatrixInvP);
static const float4 _ProjectionParams = float4(1.0, 0.3, 1000.0, 0.001);
static const float4 _ZBufferParams = float4(999.7 / 0.3, 1.0, 0.9997 / 0.3, 0.001);
static const float4 _ScreenParams = float4(glintScene.screenSize, 1.0 + 1.0 / glintScene.screenSize);
float4 _Time;

// Glint adds the fog afterwards.
static const float4 unity_FogColor = 0.0;
static const float4 unity_FogParams = float4(0.0, 0.0, 0.0, 1.0);

// Each light is the main one in its turn.
static const float4 glintLightPosition[1] = {float4(glintScene.toLight, 0.0)};
static const float3 glintLightColor[1] = {glintScene.lightColor};
static const float4 glintLightAxis[1] = {float4(0.0, 0.0, 1.0, 1.0)};
static const float4 glintLightShape[1] = {float4(-1.0, -2.0, -1.0, 0.0)};
static const float3 glintLightTerms[1] = {float3(1.0, 0.0, 0.0)};

float3 glintMirrored(float3 v) { return float3(-v.x, v.y, v.z); }

static const float3 glintPosition = glintMirrored(glintScene.position);

float glintShadow(int light, float3 position) { return glintScene.shadow; }
