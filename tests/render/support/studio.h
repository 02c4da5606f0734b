#pragma once

#include "core/assets/assets.h"
#include "tests/support/folder.h"

namespace glint::test {

/// A folder with the files of tests/render/scenes, and the textures that they name. A mistake in a test's own
/// scene throws.
class Studio
{
public:
    Studio();

    Assets &assets() { return m_assets; }
    const Folder &folder() const { return m_folder; }

    /// A scene's name and then values as `--set` takes them, between spaces: "fog fog.mode=exp shading=vertex".
    Scene open(const QString &recipe);
    /// Three shapes of any look under four lights of any kind.
    Scene randomScene(quint32 seed);
    /// A wall under that many lights, each of which shows.
    Scene manyLights(int count);

private:
    Folder m_folder;
    Assets m_assets;
};

/// Recipes for open() that cover every feature of the published maths, in few programs.
const QStringList &featureRecipes();

} // namespace glint::test
