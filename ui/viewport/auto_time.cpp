#include "ui/viewport/auto_time.h"

#include "core/shading/effect_traits.h"
#include "ui/document/document.h"
#include "ui/viewport/viewport.h"

namespace glint {
namespace {

bool showsMotion(const Document &document)
{
    const Scene &scene = document.scene();
    const auto moves = [&](const Material &material) {
        return isAnimated(material.look)
               && std::ranges::contains(document.placedMeshes().instances, material.id, &Instance::material);
    };
    return scene.comparison.mode == CompareMode::Single && std::ranges::any_of(scene.materials, moves);
}

class AutoTime : public QObject
{
public:
    explicit AutoTime(Viewport &viewport) : QObject(&viewport), m_viewport(viewport)
    {
        connect(&viewport.document(), &Document::sceneChanged, this, &AutoTime::followScene);
        connect(&viewport, &Viewport::optionsChanged, this,
                [this] { m_hasUserChosen |= m_viewport.options().runsTime != m_runsTime; });
        followScene();
    }

private:
    void followScene()
    {
        if (m_hasUserChosen)
            return;
        ViewOptions options = m_viewport.options();
        options.runsTime = m_runsTime = showsMotion(m_viewport.document());
        m_viewport.setOptions(options);
    }

    Viewport &m_viewport;
    bool m_runsTime = false; ///< As it was last set here: any other value is the user's.
    bool m_hasUserChosen = false;
};

} // namespace

void runTimeWhileAnimated(Viewport &viewport)
{
    new AutoTime(viewport);
}

} // namespace glint
