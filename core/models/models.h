#pragma once

#include "core/models/import.h"
#include "core/scene/model.h"

#include <QImage>

namespace glint {

/// The endings of the model files that Glint reads, in lower case and without the dot, the common ones first.
const QStringList &modelEndings();

/// Also true of files such as Maya's, for which readModel() has advice.
bool isModelEnding(const QString &ending);

/// Reads a model of any format in this process. Its materials still need findTextures() and linkMaterials().
Result<Model> readModel(Import &import);

bool hasUvs(const Model &model);

/// This is apart from reading, so that a cached model need not be rebuilt when a texture moves.
void findTextures(Model &model, Import &import);

/// Drops height maps that stand in for normal maps, and makes the file the materials' home.
void linkMaterials(Model &model, Import &import, const std::function<Result<QImage>(const ImageRef &)> &imageOf);

} // namespace glint
