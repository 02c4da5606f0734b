#include "ui/inspector/section.h"

#include "core/scene/needs.h"
#include "ui/document/document.h"
#include "ui/inspector/row.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/workbench/workbench.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>
#include <QSettings>

namespace glint {
namespace {

/// The row of the feature that a setting needs, if it is one of `rows`.
Row *headingAmong(const QList<Row *> &rows, const Scene &scene, const Setting &setting)
{
    if (setting.group != Setting::Group::Property)
        return nullptr;
    const Effect &effect = scene.material(setting.owner)->look.effect;
    const Property *feature = featureOf(effect, *effect.property(setting.name));
    if (!feature)
        return nullptr;
    const auto found =
        std::ranges::find(rows, Setting{setting.group, setting.owner, feature->name}, &Row::setting);
    return found == rows.end() ? nullptr : *found;
}

} // namespace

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
    : m_workbench(workbench), m_heading(new Heading), m_body(new QWidget), m_rowLayout(new QVBoxLayout)
{
    setObjectName(name + "Section");
    auto *bodyLayout = new QVBoxLayout(m_body);
    bodyLayout->setContentsMargins(10, 6, 2, 7);
    bodyLayout->setSpacing(5);
    bodyLayout->addLayout(m_rowLayout);
    m_rowLayout->setSpacing(3);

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

void Section::display(const QList<Setting> &settings)
{
    QHash<QString, Row *> existing;
    for (Row *row : std::as_const(m_rows))
        existing.insert(row->setting().name, row);

    QList<Row *> rows;
    for (const Setting &setting : settings) {
        const std::optional<Property> property = describe(m_workbench.document().scene(), setting);
        if (!property || property->has("HideInInspector"))
            continue;
        Row *row = existing.take(setting.name);
        if (!row || row->setting() != setting || row->description() != *property) {
            row = new Row(m_workbench, setting, *property, m_body);
            connect(row, &Row::foldChanged, this, &Section::showUnfoldedRows);
        }
        row->setHeading(headingAmong(rows, m_workbench.document().scene(), setting));
        row->refresh();
        rows.append(row);
    }
    if (rows != m_rows)
        replaceRows(rows);
}

void Section::showUnfoldedRows()
{
    for (Row *row : std::as_const(m_rows))
        row->setVisible(!row->isFoldedAway());
}

void Section::replaceRows(const QList<Row *> &rows)
{
    // Or the layout would be worked out again for every row that is shown.
    m_body->layout()->setEnabled(false);
    while (m_rowLayout->count() > 0)
        delete m_rowLayout->takeAt(m_rowLayout->count() - 1);

    const QSet<Row *> kept(rows.begin(), rows.end());
    for (Row *row : std::exchange(m_rows, rows)) {
        if (kept.contains(row))
            continue;
        if (row->isAncestorOf(focusWidget()))
            focusWidget()->clearFocus(); // or focus would hop to the next row, and scroll there
        row->hide();
        row->setObjectName({});
        row->deleteLater(); // it may be the one that made the change
    }
    for (Row *row : rows)
        m_rowLayout->addWidget(row);
    showUnfoldedRows();
    m_body->layout()->setEnabled(true);
    m_body->layout()->invalidate();
}

} // namespace glint
