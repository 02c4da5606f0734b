#include "core/scene/fields.h"
#include "ui/compare/bars/bar.h"
#include "ui/compare/bars/buttons.h"
#include "ui/widgets/number_field.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace glint {
namespace {

class SnapshotBar : public Bar
{
public:
    SnapshotBar(Studio &studio, const CompareCommands &commands)
        : Bar(studio, "snapshotBar"),
          m_gain(new NumberField(
              {.span = {1, 64}, .isLogarithmic = true, .isWhole = true, .limits = Interval{1, 255}})),
          m_opacity(new NumberField({.span = {0, 100}, .isWhole = true, .limits = Interval{0, 100}}))
    {
        auto *sides = new QHBoxLayout;
        addSide(*sides, 0);
        sides->addWidget(buttonFor(commands.flip));
        addSide(*sides, 1);
        for (QAction *action : {commands.pin, commands.picture, commands.match})
            sides->addWidget(buttonFor(action));
        sides->addStretch();
        auto *row = new QHBoxLayout;
        addLayouts(*row);
        m_halves = addRow();
        m_halves->addLayout(sides, 1);
        m_halves->addLayout(row, 1);

        m_gain->setObjectName("differenceGain");
        m_gain->setCaption("×");
        m_gain->setToolTip(tr("How much the difference is amplified"));
        m_gain->setFixedWidth(56);
        connect(m_gain, &NumberField::edited, this,
                [&studio](double gain) { studio.view([&](Viewing &viewing) { viewing.gain = int(gain); }); });
        row->addWidget(m_gain);
        m_opacity->setObjectName("overlayOpacity");
        m_opacity->setCaption("%");
        m_opacity->setToolTip(tr("How much of the upper one shows"));
        m_opacity->setFixedWidth(72);
        connect(m_opacity, &NumberField::edited, this, [&studio](double percent) {
            studio.view([&](Viewing &viewing) { viewing.opacity = percent / 100; });
        });
        row->addWidget(m_opacity);
        row->addStretch();
        addCommonButtons(*row, commands);
    }

private:
    bool isWanted() const override { return isEditing(CompareMode::Snapshots); }

    void addSide(QHBoxLayout &row, int side)
    {
        auto *box = new QComboBox;
        box->setObjectName("snapshot" + cellLetter(side));
        box->setAccessibleName(cellLetter(side));
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(6);
        box->setMaximumWidth(170);
        connect(box, &QComboBox::activated, this, [this, box, side] {
            QStringList shown = studio().comparison().shown;
            shown.resize(std::max<qsizetype>(shown.size(), 2));
            const QString name = box->currentData().toString();
            if (const qsizetype other = shown.indexOf(name); other >= 0)
                shown.swapItemsAt(other, side);
            shown[side] = name;
            studio().show(shown);
        });
        row.addWidget(new QLabel(cellLetter(side)));
        row.addWidget(box, 10);
        m_sides.append(box);
    }

    void addLayouts(QHBoxLayout &row)
    {
        const QStringList toolTips{tr("All that are ticked in the Snapshots panel, side by side"),
                                   tr("A and B on the two sides of a line that you drag"),
                                   tr("A or B alone; X flips between them"),
                                   tr("Where A and B differ, amplified, with figures"),
                                   tr("One over the other, half clear, to line them up")};
        for (const Choice &choice : fieldOf<Comparison>("layout")->property.choices) {
            const auto layout = SnapshotLayout(m_layouts.size());
            auto *button =
                flatButton(choice.name + "Layout", {}, choice.label, toolTips[m_layouts.size()], [this, layout] {
                    studio().setLayout(layout);
                    display();
                });
            button->setToolButtonStyle(Qt::ToolButtonTextOnly);
            button->setCheckable(true);
            row.addWidget(button);
            m_layouts.append(button);
        }
    }

    void display() override
    {
        m_halves->setDirection(isNarrowerThan(116) ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
        const Comparison &comparison = studio().comparison();
        QStringList names{QString()};
        for (const Snapshot &snapshot : studio().scene().snapshots)
            names.append(snapshot.name);
        const bool areNamesNew = std::exchange(m_names, names) != names;
        for (int side = 0; side < m_sides.size(); ++side) {
            if (areNamesNew) {
                m_sides[side]->clear();
                for (const QString &name : std::as_const(names))
                    m_sides[side]->addItem(snapshotLabel(name), name);
            }
            m_sides[side]->setCurrentIndex(
                side < comparison.shown.size() ? int(names.indexOf(comparison.shown[side])) : -1);
        }
        for (int layout = 0; layout < m_layouts.size(); ++layout)
            m_layouts[layout]->setChecked(SnapshotLayout(layout) == comparison.layout);
        m_gain->setValue(studio().viewing().gain);
        m_gain->setVisible(comparison.layout == SnapshotLayout::Difference);
        m_opacity->setValue(std::round(100 * studio().viewing().opacity));
        m_opacity->setVisible(comparison.layout == SnapshotLayout::Overlay);
    }

    QStringList m_names;
    QList<QComboBox *> m_sides;
    QList<QToolButton *> m_layouts;
    NumberField *m_gain;
    NumberField *m_opacity;
    QBoxLayout *m_halves = nullptr;
};

} // namespace

QWidget *makeSnapshotBar(Studio &studio, const CompareCommands &commands)
{
    return new SnapshotBar(studio, commands);
}

} // namespace glint
