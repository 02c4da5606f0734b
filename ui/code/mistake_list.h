#pragma once

#include "core/base/problem.h"

#include <QCoreApplication>
#include <QScrollArea>

class QLabel;

namespace glint {

class CodeView;

/// An effect's mistakes, under its code, each with a link to its line. It is hidden while there are none, and
/// scrolls if there are many.
class MistakeList : public QScrollArea
{
    Q_DECLARE_TR_FUNCTIONS(MistakeList)

public:
    /// The view must mark the same mistakes.
    explicit MistakeList(CodeView &view);

    /// One that is in another file than `file` says so.
    void list(const Problems &mistakes, const QString &file);
    /// Shows some rich text in their place.
    void say(const QString &text);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitHeight();

    QLabel *m_label;
};

} // namespace glint
