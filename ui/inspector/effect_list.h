#pragma once

#include "ui/inspector/row_editor.h"

namespace glint {

class Workbench;

/// What an entry of the effect list holds beside its label and its choice. A heading has only `HeadingData`.
enum EffectListData { HeadingData = Qt::UserRole + 1, PictureData };

/// The editor of a material's effect: a list in groups, with a picture of each effect.
RowEditor makeEffectList(Workbench &workbench, const Setting &setting);

} // namespace glint
