#pragma once

#include "core/base/problem.h"

#include <QTimer>
#include <QWidget>

#include <functional>
#include <optional>

class QLabel;
class QPushButton;

namespace glint {

/// A message that floats over the top of its parent. An error stays until it is dismissed; the rest fade.
class Banner : public QWidget
{
    Q_OBJECT

public:
    explicit Banner(QWidget *parent);

    void remark(const QString &text, const QString &button, const std::function<void()> &accept);
    void addSecondButton(const QString &button, const std::function<void()> &accept);
    /// A warning does not displace an error.
    void showProblem(const Problem &problem, const std::function<void()> &showAll);
    /// Hides it if it shows a problem that is over.
    void withdraw(const std::function<bool(const Problem &)> &isOver);
    /// hideIfOver() hides the present message once `holds` is false.
    void showWhile(const std::function<bool()> &holds) { m_holds = holds; }
    void hideIfOver();
    QString text() const;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    struct Button
    {
        QPushButton *widget = nullptr;
        std::function<void()> accept;

        void show(const QString &text, const std::function<void()> &run);
    };

    void present(const QString &text, const QString &button, const std::function<void()> &accept);
    void arrange();

    QString m_message;
    QLabel *m_text;
    std::array<Button, 2> m_buttons;
    std::function<bool()> m_holds;
    std::optional<Problem> m_problem;
    QTimer m_fading;
};

} // namespace glint
