#pragma once

#include "core/scene/scene.h"

#include <QCoreApplication>

class QMenu;

namespace glint {

class CodeEditor;
class Document;
class Draft;
class Workbench;

/// Writes a material's effect to a file, and says how that went.
bool saveEffect(Workbench &workbench, Id material, const QString &file);

/// What can be done with the selected material's effect as a whole. Each is one undo step.
class EffectCommands
{
    Q_DECLARE_TR_FUNCTIONS(EffectCommands)

public:
    EffectCommands(Workbench &workbench, Draft &draft, CodeEditor &editor);

    void editCopy();
    void startNew();
    void open();
    /// Asks for a name unless the effect has a file.
    void save();
    void saveAs();
    /// Fills a menu with commands that delete the scene's own effects which no material has.
    void listUnused(QMenu &menu);

    /// Gives the new property's name, or nothing after saying why not.
    QString promoteNumber(qsizetype offset);

    /// Converts what was pasted into the panel, else the material's own shader, else the clipboard, else a file
    /// that it asks for.
    void convert();

private:
    void convertInPanel(const QString &text);
    /// `file` is empty for what was pasted into the panel.
    void convert(const QString &file, const Result<Look> &look);
    void tellOfConversion(const Problems &notes, bool wasLinked);

    Workbench &m_workbench;
    Document &m_document;
    Draft &m_draft;
    CodeEditor &m_editor;
};

} // namespace glint
