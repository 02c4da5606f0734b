#pragma once

#include "core/base/problem.h"
#include "core/scene/material.h"
#include "core/scene/unity_code.h"
#include "render/backend.h"

#include <QFuture>
#include <QTimer>

namespace glint {

class Document;

/// How long after the last key the text is checked.
constexpr std::chrono::milliseconds typingPause(60);

/// The text of the selected material's effect or Unity shader, on its way from the keyboard into the document. It
/// is checked and compiled on another thread, and a burst of typing is one undo step.
class Draft : public QObject
{
    Q_OBJECT

public:
    Draft(Document &document, Backend backend, QObject *parent);
    ~Draft() override;
    Q_DISABLE_COPY_MOVE(Draft)

    /// With "\n" between its lines, whatever the effect's file has.
    const QString &text() const { return m_text; }
    const std::optional<Problem> &mistake() const { return m_mistake; }
    /// Null when no material is selected.
    const Material *material() const;

    bool isUnityCode() const;
    /// The name that mistakes in this text have as their file.
    const QString &name() const { return m_name; }

    void type(const QString &text);
    /// Brings all that was typed into the document at once, and ends the undo step. Any click, shortcut, save or
    /// closing window does this first.
    void settle();

signals:
    /// The document has other text: after an undo, a reload, or the choice of another material.
    void replaced(bool isAnotherEffect);
    void checked();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    using Checked = std::variant<Result<Effect>, SharedUnityCode>;

    static Checked check(const Look &look, const QString &text);
    void follow();
    void checkInBackground();
    void store(const QString &text, const Checked &result);
    void setMistake(const std::optional<Problem> &mistake);
    QString textToStore() const;

    Document &m_document;
    Backend m_backend;
    QFuture<Checked> m_check;
    Id m_material = Id::None;
    QString m_name;
    QString m_text;
    QString m_stored; ///< What the document has.
    std::optional<Problem> m_mistake;
    std::optional<Problem> m_reported;
    QTimer m_pause;
    QTimer m_rest;
    bool m_isChecking = false;
    bool m_isStoring = false;
    bool m_hasGesture = false;
};

} // namespace glint
