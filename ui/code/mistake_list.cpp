#include "ui/code/mistake_list.h"

#include "ui/code/code_view.h"
#include "ui/theme/theme.h"

#include <QFileInfo>
#include <QLabel>

namespace glint {

MistakeList::MistakeList(CodeView &view) : m_label(new QLabel)
{
    m_label->setObjectName("codeMistake");
    m_label->setWordWrap(true);
    m_label->setTextFormat(Qt::RichText);
    m_label->setContentsMargins(8, 3, 8, 3);
    connect(m_label, &QLabel::linkActivated, &view,
            [&view](const QString &index) { view.goToMistake(index.toInt()); });
    setWidget(m_label);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void MistakeList::list(const Problems &mistakes, const QString &file)
{
    QStringList lines;
    for (const Problem &mistake : mistakes) {
        const Place &place = mistake.place;
        const QString where = place.file == file || place.file.isEmpty()
                                  ? tr("Line %1").arg(std::max(place.line, 1))
                                  : tr("%1, line %2").arg(QFileInfo(place.file).fileName()).arg(place.line);
        lines.append(QString(R"(<a href="%1" style="color: %2">%3</a>: %4)")
                         .arg(QString::number(lines.size()), colors::error.name(), where.toHtmlEscaped(),
                              mistake.cause.toHtmlEscaped()));
    }
    say(lines.join("<br>"));
}

void MistakeList::say(const QString &text)
{
    m_label->setText(text);
    setVisible(!text.isEmpty());
    fitHeight();
}

void MistakeList::resizeEvent(QResizeEvent *event)
{
    QScrollArea::resizeEvent(event);
    fitHeight();
}

void MistakeList::fitHeight()
{
    constexpr int mostLines = 5;
    const int tallest = mostLines * fontMetrics().lineSpacing() + 2 * m_label->contentsMargins().top();
    setFixedHeight(std::clamp(m_label->heightForWidth(width()), 0, tallest));
}

} // namespace glint
