#pragma once

#include "core/export/bundle.h"
#include "core/export/job.h"
#include "core/shading/technique_builder.h"

namespace glint::engines::monogame {

/// The effect has code for each, as shader model 3 cannot index a pixel shader's constants.
constexpr int mostLights = 8;

/// The C# that every material's class builds on, and its file. It depends on no scene.
constexpr auto supportFile = "GlintSupport.cs";
QString supportCode();

/// "RedPlasticMaterial", which no other material of the scene has.
QString className(const ExportJob &job);

/// The material's own class. It adds the images that the class loads to the bundle.
QString materialClass(const ExportJob &job, const Pass &pass, Bundle &bundle);

/// Whether the texture holds sRGB, which must be decoded before it is lit.
bool needsDecoding(const ExportJob &job, const Uniform &texture);

} // namespace glint::engines::monogame
