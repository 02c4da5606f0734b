#pragma once

#include "core/assets/assets.h"
#include "tests/support/folder.h"

namespace glint::test {

/// A scene whose first node has the material "M".
struct EngineCase
{
    QString name; ///< Begins with its kind: effect-, preset-, mode-, construct-, habit- or random-.
    std::function<Scene(const Folder &, Assets &)> open;
    QStringList refusingTargets;
};

QList<EngineCase> engineCorpus();

} // namespace glint::test
