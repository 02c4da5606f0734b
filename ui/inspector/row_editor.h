#pragma once

#include "ui/document/document.h"

class QWidget;

namespace glint {

class NumberField;

/// The widget that edits one setting. It writes to the document itself.
struct RowEditor
{
    QWidget *widget = nullptr;
    std::function<void(const Value &)> display;
};

/// Chosen by the property's type and attributes alone. A texture has a TextureEditor instead.
RowEditor makeEditor(Document &document, const Setting &setting, const Property &property);

/// The U (0) or the V (1) of a scale or an offset of the UVs. The caller connects it.
NumberField *makeUvField(Document &document, const Property &property, int axis);

/// A combo box of a Choice, which also lists the file that it names and offers others.
RowEditor makeChoiceEditor(const Property &property, const std::function<void(const QString &)> &choose);

/// Sets a value as its row does.
void commit(Document &document, const Setting &setting, const Value &value);

} // namespace glint
