#pragma once

#include "core/authoring/hints.h"

#include <QCoreApplication>
#include <QWidget>

namespace glint {

class CodeView;
class Draft;
class Workbench;

/// Under the code: the hints for the selected material's effect, each with its buttons. It marks their lines.
class HintBar : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(HintBar)

public:
    HintBar(Workbench &workbench, Draft &draft, CodeView &code);

protected:
    void showEvent(QShowEvent *event) override;

private:
    QAction &timeSwitch() const;
    void refresh();
    QWidget *rowFor(const authoring::Hint &hint);
    void apply(const authoring::Remedy &remedy);

    Workbench &m_workbench;
    Draft &m_draft;
    CodeView &m_code;
    QList<authoring::Hint> m_hints;
};

} // namespace glint
