#include "ui/inspector/gloss_menu.h"

#include "ui/document/document.h"
#include "ui/document/gloss_word.h"
#include "ui/workbench/workbench.h"

#include <QMenu>

namespace glint {

void installGlossMenu(Workbench &workbench)
{
    Document &document = workbench.document();
    const auto otherWord = [] {
        return preferredGlossWord() == GlossWord::Roughness ? GlossWord::Smoothness : GlossWord::Roughness;
    };
    QAction *action = workbench.addCommand(Workbench::Menu::View, "showSmoothness",
                                           Workbench::tr("Smoothness Instead of Roughness"), {},
                                           [&document, otherWord] { preferGlossWord(document, otherWord()); });
    action->setStatusTip(Workbench::tr("Smoothness, as in Unity, is 1 minus the roughness of Blender and glTF."));
    action->setCheckable(true);
    action->setChecked(preferredGlossWord() == GlossWord::Smoothness);
    QObject::connect(&workbench, &Workbench::rowMenuOpening, action,
                     [&document, action, otherWord](QMenu *menu, const Setting &setting) {
                         if (worded(document.scene(), setting, otherWord()) != setting)
                             menu->addAction(action);
                     });
}

} // namespace glint
