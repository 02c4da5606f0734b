#pragma once

#include "core/models/import.h"
#include "core/scene/model.h"

#include <QImage>

namespace glint {

/// Reads a model of any format in this process. Its materials still need findTextures() and linkMaterials().
Result<Model> readModel(Import &import);

bool hasUvs(const Model &model);

/// This is apart from reading, so that a cached model need not be rebuilt when a texture moves.
void findTextures(Model &model, Import &import);

/// Drops height maps that stand in for normal maps, and makes the file the materials' home.
void linkMaterials(Model &model, Import &import, const std::function<Result<QImage>(const ImageRef &)> &imageOf);

} // namespace glint
