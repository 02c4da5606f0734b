#pragma once

#include "core/models/assembly/import.h"
#include "core/scene/model.h"

#include <QImage>

namespace glint {

/// Reads a model of any format in this process. Its materials still need findTextures() and linkMaterials().
Result<Model> readModel(Import &import);

bool hasUvs(const Model &model);

/// This is apart from reading, so that a cached model need not be rebuilt when a texture moves.
void findTextures(Model &model, Import &import);

using TextureSource = std::function<Result<QImage>(const TextureImage &)>;

/// The images that linkMaterials() will ask for.
QList<TextureImage> imagesThatDecideAlpha(const Model &model, const Import &import);
/// Settles whether opacity maps cut out or blend, and makes the file the materials' home.
void linkMaterials(Model &model, Import &import, const TextureSource &imageOf);

} // namespace glint
