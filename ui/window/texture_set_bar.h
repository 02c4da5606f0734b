#pragma once

#include "core/editing/texture_sets.h"
#include "ui/document/operations.h"

#include <QCoreApplication>
#include <QWidget>

class QLabel;

namespace glint {

/// Takes dropped images, and then shows in a table above the viewport what went where. A correction there changes
/// the same undo step.
class TextureSetBar : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(TextureSetBar)

public:
    explicit TextureSetBar(Document &document);

    void take(const QStringList &files, const MaterialUse &target);

private:
    void apply();
    void correct(qsizetype map, MapPurpose purpose);
    void listMaps();

    Document &m_document;
    QLabel *m_title;
    QWidget *m_table = nullptr;
    TextureSet m_set;
    MaterialUse m_target;
    bool m_madeStep = false;
    bool m_isApplying = false;
};

} // namespace glint
