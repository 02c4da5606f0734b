#include "ui/problems/banner.h"

#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QBoxLayout>
#include <QEvent>
#include <QFileInfo>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace glint {

using namespace std::chrono_literals;

Banner::Banner(QWidget *parent) : QWidget(parent), m_text(new QLabel)
{
    setObjectName("banner");
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    m_text->setTextFormat(Qt::PlainText);
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton *dismiss = iconButton("x", "dismissBanner", tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(34, 6, 6, 6);
    layout->addWidget(m_text, 1);
    for (Button &button : m_buttons) {
        button.widget = new QPushButton;
        button.widget->setObjectName(&button == m_buttons.data() ? "bannerButton" : "bannerSecondButton");
        connect(button.widget, &QPushButton::clicked, this, [this, &button] {
            hide();
            std::exchange(button.accept, {})();
        });
        layout->addWidget(button.widget);
    }
    layout->addWidget(dismiss);

    m_fading.callOnTimeout(this, [this] { setVisible(isVisible() && underMouse()); });
    parent->installEventFilter(this);
    hide();
}

void Banner::remark(const QString &text, const QString &button, const std::function<void()> &accept)
{
    m_problem.reset();
    present(text, button, accept);
    m_fading.start(button.isEmpty() ? 6s : 15s);
}

void Banner::addSecondButton(const QString &button, const std::function<void()> &accept)
{
    m_buttons[1].show(button, accept);
    arrange();
}

void Banner::Button::show(const QString &text, const std::function<void()> &run)
{
    widget->setText(plainMenuText(text));
    widget->setVisible(!text.isEmpty());
    accept = run;
}

void Banner::showProblem(const Problem &problem, const std::function<void()> &showAll)
{
    const bool isError = problem.severity == Severity::Error;
    if (!isError && !isHidden() && m_problem && m_problem->severity == Severity::Error)
        return;
    m_problem = problem;
    Problem brief = problem;
    brief.place.file = QFileInfo(problem.place.file).fileName();
    present(brief.text(), tr("Problems"), showAll);
    if (isError)
        m_fading.stop();
    else
        m_fading.start(30s);
}

void Banner::withdraw(const std::function<bool(const Problem &)> &isOver)
{
    if (m_problem && isOver(*m_problem))
        hide();
}

void Banner::hideIfOver()
{
    if (!isHidden() && m_holds && !m_holds())
        hide();
}

QString Banner::text() const
{
    return isHidden() ? QString() : m_message;
}

bool Banner::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Resize && !isHidden())
        arrange();
    return false;
}

void Banner::paintEvent(QPaintEvent *)
{
    const bool isError = m_problem && m_problem->severity == Severity::Error;
    const QColor color = isError ? colors::error : m_problem ? colors::warning : colors::dimText;
    QPainter painter(this);
    paintBox(painter, rect(), colors::panel, color.darker(150));
    icon(isError     ? "circle-alert"
         : m_problem ? "triangle-alert"
                     : "info",
         color)
        .paint(&painter, QRect(10, (height() - 16) / 2, 16, 16));
}

void Banner::present(const QString &text, const QString &button, const std::function<void()> &accept)
{
    constexpr qsizetype longest = 400;
    m_message = text.size() > longest ? text.first(longest) + "…" : text;
    m_buttons[0].show(button, accept);
    m_buttons[1].show({}, {});
    m_holds = {};
    show();
    raise();
    arrange();
    update();
}

void Banner::arrange()
{
    constexpr int margin = 10;
    const QSize room = parentWidget()->size();
    int unwrapped = fontMetrics().horizontalAdvance(m_message) + 80;
    for (const Button &button : m_buttons)
        unwrapped += button.widget->isHidden() ? 0 : button.widget->sizeHint().width() + 6;
    const int wanted = std::min({unwrapped, 760, room.width() - 2 * margin});
    const auto heightWith = [&](const QString &text) {
        m_text->setText(text);
        layout()->invalidate();
        return layout()->totalHeightForWidth(wanted);
    };
    // The model has to stay in sight, so a small viewport shows only the start of a long message.
    const int most = std::max(room.height() / 4, heightWith("\n\n"));
    QString shown = m_message;
    while (heightWith(shown) > most && shown.contains(' '))
        shown = shown.section(' ', 0, -2) + "…";
    m_text->setToolTip(plainToolTip(m_problem ? m_problem->text() : shown == m_message ? QString() : m_message));
    const int top = room.height() < 500 ? 4 : 40; // with room to spare, under the labels of a comparison
    setGeometry((room.width() - wanted) / 2, top, wanted, heightWith(shown));
}

} // namespace glint
