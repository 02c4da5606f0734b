#include "ui/inspector/section.h"

#include "ui/inspector/row_list.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/workbench/workbench.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>
#include <QSettings>

namespace glint {

class Section::Heading : public QAbstractButton
{
public:
    QString subject;

    QSize sizeHint() const override { return {100, fieldHeight(fontMetrics()) + 2}; }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), underMouse() || hasFocus() ? colors::control : colors::header);
        glint::icon(isChecked() ? "chevron-down" : "chevron-right", hasFocus() ? colors::accent : colors::dimText)
            .paint(&painter, QRect(6, (height() - 12) / 2, 12, 12));

        QFont bold = font();
        bold.setBold(true);
        const QRect title = rect().adjusted(22, 0, -6, 0);
        const QRect rest = title.adjusted(QFontMetrics(bold).horizontalAdvance(text()) + 8, 0, 0, 0);
        painter.setPen(colors::accent);
        painter.drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(subject, Qt::ElideRight, rest.width()));
        painter.setPen(colors::text);
        painter.setFont(bold);
        painter.drawText(title, Qt::AlignVCenter, text());
    }
};

Section::Section(Workbench &workbench, const QString &name, bool isOpenAtFirst)
    : m_heading(new Heading), m_body(new QWidget), m_rows(new RowList(workbench))
{
    setObjectName(name + "Section");
    auto *bodyLayout = new QVBoxLayout(m_body);
    bodyLayout->setContentsMargins(10, 6, 2, 7);
    bodyLayout->setSpacing(5);
    bodyLayout->addWidget(m_rows);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_heading);
    layout->addWidget(m_body);

    const QString key = "layout/sections/" + name;
    m_heading->setObjectName(name + "Heading");
    m_heading->setCheckable(true);
    m_heading->setChecked(QSettings().value(key, isOpenAtFirst).toBool());
    m_heading->setAttribute(Qt::WA_Hover);
    m_heading->setFocusPolicy(Qt::TabFocus);
    m_heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_body->setVisible(m_heading->isChecked());
    connect(m_heading, &QAbstractButton::toggled, this, [this, key](bool isOpen) {
        m_body->setVisible(isOpen);
        QSettings().setValue(key, isOpen);
    });
    connect(&workbench, &Workbench::layoutReset, this, [this, isOpenAtFirst] { setOpen(isOpenAtFirst); });
}

void Section::setTitle(const QString &title, const QString &subject)
{
    m_heading->setText(title);
    if (std::exchange(m_heading->subject, subject) != subject)
        m_heading->update();
}

QString Section::title() const
{
    return m_heading->text();
}

void Section::setOpen(bool isOpen)
{
    m_heading->setChecked(isOpen);
}

void Section::addBar(QWidget *bar)
{
    static_cast<QVBoxLayout *>(m_body->layout())->insertWidget(0, bar);
}

void Section::display(const QList<PanelRow> &rows)
{
    m_rows->display(rows);
}

const QList<Row *> &Section::rows() const
{
    return m_rows->rows();
}

} // namespace glint
