// What an effect can ask about the surroundings of a pixel. In a program, the host's function of the same name with
// "host" before it takes the place of each. These bodies serve where there is no scene, as in a plot.

// The ambient and sky light that a matt surface with this normal gathers: irradiance over pi.
float3 irradiance(float3 normal) { return 0.0; }

// The sky in a direction, as a surface of this roughness mirrors it.
float3 reflection(float3 direction, float roughness) { return 0.0; }

// What the picture shows behind the surface, where a point of the world appears, as glass of this roughness blurs it.
float3 behind(float3 position, float roughness) { return 0.0; }
