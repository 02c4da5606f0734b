#include "ui/document/gloss_word.h"

#include "core/compare/exponent.h"
#include "ui/document/document.h"

#include <QSettings>

namespace glint {
namespace {

constexpr QLatin1StringView showsRoughnessKey("inspector/showsRoughness");

} // namespace

GlossWord preferredGlossWord()
{
    return QSettings().value(showsRoughnessKey, true).toBool() ? GlossWord::Roughness : GlossWord::Smoothness;
}

void preferGlossWord(Document &document, GlossWord word)
{
    QSettings().setValue(showsRoughnessKey, word == GlossWord::Roughness);
    document.edit(Document::tr("Change Sweep"), [&](Scene &scene) { rewordSweeps(scene, word); });
    emit document.sceneChanged();
}

} // namespace glint
