#pragma once

#include "core/editing/settings.h"
#include "ui/widgets/pop_over.h"

namespace glint {

class RowList;
class Workbench;

/// The detailRows() of a texture or of the shared tiling. It follows the document, and closes when they are gone.
class DetailsPopOver : public PopOver
{
    Q_OBJECT

public:
    /// `header`, if there is one, stands above the rows.
    DetailsPopOver(Workbench &workbench, Setting setting, QWidget *header, QWidget *parent);

    /// Under the row that holds its parent, and as wide.
    void showAtRow();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void refresh();

    Workbench &m_workbench;
    Setting m_setting;
    RowList *m_rows;
};

} // namespace glint
